import ast
import re
import shlex
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

from game.cli.arguments import parse
from game.design.script import read_script
from tests.support.outside import ROOT
from tests.support.solids import load_model
from tests.support.worlds import FRONTIER, level_text, parse_level, placed


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.S)


@pytest.mark.long
def test_the_walk_from_new_to_a_tested_level_and_the_route_example(cli, capsys):
    for command in blocks("making-levels", "sh"):
        words = shlex.split(command)[1:]
        assert cli(*words, *["--time-limit", "600"] * (words[0] == "playtest"))[0] == 0
    cli("new", "dell.toml", "--seed", "7", "--force")
    exec(blocks("python", "python")[2], {})
    route = ast.literal_eval(capsys.readouterr().out)
    assert route[0] == (24, 24) and len(route) > 3


def test_the_window_example_builds_and_moves_on_the_tiles_that_are_clicked(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    example, clicks, flip = {}, [], pygame.display.flip

    def hero():
        return next(tuple(unit["at"]) for unit in example["game"].state()["units"] if unit["kind"] == "hero")

    def after_each_frame():
        flip()
        if not clicks:
            x, y = hero()
            clicks.extend([((x + 2, y), pygame.BUTTON_LEFT), ((x, y + 2), pygame.BUTTON_RIGHT)])
            for tile, button in clicks:
                position = example["view"].camera.project(example["game"].terrain.centre(tile))
                pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=position, button=button))
        elif hero() == clicks[1][0] or len(clicks) > 600:
            pygame.event.post(pygame.Event(pygame.QUIT))
        clicks.append(None)

    monkeypatch.setattr(pygame.display, "flip", after_each_frame)
    monkeypatch.setattr(pygame, "quit", lambda: None)  # other tests keep fonts
    exec(blocks("python", "python")[0], example)
    assert placed(example["game"].state()["buildings"])[-1] == ("house", list(clicks[0][0]))
    assert hero() == clicks[1][0]
    assert np.ptp(example["game"].terrain.heights) > 4


@pytest.mark.long
def test_the_bot_example_wins_a_level_that_doing_nothing_loses(cli, capsys):
    exec(blocks("python", "python")[1], {})
    assert capsys.readouterr().out.endswith("Every goal is met.\nwon\n")
    Path("idle.txt").write_text("end-day\nwait dawn\n" * 2 + "expect lost")
    assert cli("run", "ford.toml", "idle.txt")[0] == 0


@pytest.mark.long
def test_the_readmes_walk_and_the_conversions(cli):
    Image.fromarray(np.indices((40, 40)).sum(axis=0).astype(np.uint8)).save("land.png")
    walk = re.findall(r"^tilehold .*", (ROOT / "README.md").read_text("utf-8"), re.M)
    conversions = "".join(blocks("tiled", "sh")).splitlines()
    assert len(walk) == len(conversions) == 4
    for words in (shlex.split(line, comments=True)[1:] for line in walk + conversions):
        if words[0] == "edit":  # it would wait for a person
            parse(words)
        else:
            assert cli(*words, *{"new": ["--seed", 7], "playtest": ["--time-limit", 600]}.get(words[0], []))[0] == 0


def test_the_readmes_program_builds_and_draws_the_night(capsys):
    exec(*re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S), {})
    assert capsys.readouterr().out.startswith("Built at")
    assert np.array(Image.open("night.png")).std() > 10


def test_the_scenario_example_is_won_by_a_rescue(cli):
    Path("a.toml").write_text(blocks("scenarios", "toml")[0])
    Path("a.txt").write_text("move hero 10,1\nwait 4\nmove villager 4,2\nwait 6\nexpect won")
    assert cli("check", "a.toml")[:2] == (0, "") and cli("run", "a.toml", "a.txt")[0] == 0


def test_the_example_level_rules_and_model_read(art):
    (rules,), (_, model) = blocks("rules", "toml"), blocks("models", "toml")
    Path("model.toml").write_text(model)
    assert parse_level(blocks("level-files", "toml")[0]).name == "Two Fords"
    assert parse_level(level_text(".", more=rules)).rules.buildings["tower"].cost == {"wood": 12, "stone": 20}
    assert len(load_model(Path("model.toml"), art.palette).parts) == 1


def test_every_script_step_in_the_manual_reads_and_writes_back_the_same():
    rows = page("command-line").split("## Scripts")[1].split("|---|---|")[1].strip().split("\n")
    steps = [step for row in rows for step in re.findall("`(.*?)`", row.split("|")[1])]
    Path("all.txt").write_text("\n".join(steps))
    assert [str(step) for step in read_script(Path("all.txt"), FRONTIER)] == steps


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda path: path.name
)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
