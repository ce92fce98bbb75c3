"""A number or a truth that is spelt another way has its cause named."""

import gzip
import json
from pathlib import Path

import pytest

from game.api import Game
from game.content import InputError, load_level
from game.design.script import read_script
from game.shell.settings import load_settings, settings_path
from tests.support.solids import load_model
from tests.support.worlds import RULES

RAIDER = "[rules.units.raider]\n"


def level(text):
    Path("a.toml").write_text(f"map.ground = '....'\n{text}", "utf-8")
    return load_level("a.toml")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("[stock]\nwood = 1.000", "could mean 1000 or 1:"),
        ('[stock]\nwood = "1.000"', "could mean 1000 or 1:"),
        ("[stock]\nwood = 12.500", "could mean 12500 or 12.5:"),
        ("[stock]\nwood = 1,000  # plenty", "could mean 1000 or 1:"),
        ('[stock]\nwood = "1,000"', "could mean 1000 or 1:"),
        ("stock = { wood = 1,000, stone = 2 }", "could mean 1000 or 1:"),
        ("stock = { stone = 2, wood = 1,500 }", "could mean 1500 or 1.5:"),
        ("[rules.units.raider]\nhealth = 2.000", "could mean 2000 or 2:"),
        ("units = [{ kind = 'hero', at = [1.000, 0] }]", "could mean 1000 or 1:"),
        ("[stock]\nwood = 1.000.000", "Write 1000000, with no thousands"),
        ("[stock]\nwood = 1 000", "Write 1000, with no thousands"),
        ("[stock]\nwood = 1\u202f000", "Write 1000, with no thousands"),
        ("[stock]\nwood = 1'000", "Write 1000, with no thousands"),
        ("[stock]\nwood = 1.000,5", "Write 1000.5, with no thousands"),
        ("[stock]\nwood = 007", "Write 7, with no leading zeros"),
        ("units = [{ kind = 'hero', at = [01, 0] }]", "Write 1, with no leading zeros"),
        ("[stock]\nwood = \uff15", "Write 5, with plain digits"),
        ("[stock]\nwood = \u22125", "plain minus sign"),
        ("[stock]\nwood = null", "leave the key out"),
        ("[stock]\nwood = true", 'not "true"'),
        (RAIDER + "speed = 2,5", "Write 2.5, with a decimal point"),
        (RAIDER + 'speed = "2,5"', "Write 2.5, with a decimal point"),
        (RAIDER + "speed = 0,125", "Write 0.125, with a decimal point"),
        (RAIDER + "speed = .5", "Write 0.5, with a digit on each side"),
        (RAIDER + "speed = 5.", "Write 5.0, with a digit on each side"),
        (RAIDER + "speed = 1/2", "fraction with a decimal point"),
        (RAIDER + "speed = 50%", 'without "%"'),
        ("[rules.buildings.wall]\ndragged = True", "Write true, in lower case"),
        ("[rules.buildings.wall]\ndragged = FALSE", "Write false, in lower case"),
        ("rules.buildings.wall = { dragged = yes }", "Write true, in lower case"),
        ("[[units]]\nat = 4,2", "tile in brackets"),
        ("```", "Remove the lines of ```"),
        ("name = No", "Put text in quotes"),
        ("stock = { wood = 1.000", "closing bracket"),
    ],
)
def test_in_a_level_and_its_rules(text, advice):
    with pytest.raises(InputError) as refusal:
        level(text)
    (problem,) = refusal.value.problems
    assert advice in problem.message
    assert problem.line == text.count("\n") + 2


@pytest.mark.parametrize(
    ("written", "wood"), [("1.0", 1), ("1.00", 1), ("0.000", 0), ("1000.000", 1000), ("1_000", 1000)]
)
def test_a_whole_number_with_one_meaning_is_read(written, wood):
    assert level(f"stock.wood = {written}").stock.get("wood", 0) == wood


@pytest.mark.parametrize("written", ["1.500", '"1.500"'])
def test_a_fraction_may_have_three_decimals_and_is_saved(written):
    assert level(RAIDER + "speed = 1.5").rules.units == level(RAIDER + f"speed = {written}").rules.units
    Game.open("a.toml").save("a.save")
    assert Game.open("a.save").state() == Game.open("a.toml").state()


def test_a_save_of_a_level_with_an_unclear_number_still_opens():
    level("stock.wood = 1")
    Game.open("a.toml").save("a.save")
    data = json.loads(gzip.decompress(Path("a.save").read_bytes()))
    data["level"]["stock"]["wood"] = "1.000"
    Path("a.save").write_bytes(gzip.compress(json.dumps(data).encode()))
    assert Game.open("a.save").state()["stock"]["wood"] == 1


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ("size = [0,5, 1, 1]", "decimal point and not a comma"),
        ("size = [1, .5, 1]", "Write 0.5,"),
        ("size = [1, 1, 1], glows = True", "Write true,"),
    ],
)
def test_in_a_model(art, keys, advice):
    Path("a.toml").write_text(f'[parts.body]\nsolids = [{{ shape = "box", {keys}, colour = "plaster" }}]')
    with pytest.raises(InputError, match=advice):
        load_model(Path("a.toml"), art.palette)


@pytest.mark.parametrize(("text", "advice"), [("full_screen = On", "Write true,"), ("volume = 70 %", 'without "%"')])
def test_in_the_settings(text, advice):
    settings_path().parent.mkdir()
    settings_path().write_text(text)
    with pytest.raises(InputError, match=advice):
        load_settings()


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("wait 2,5", "Write 2.5,"),
        ("wait 2,5s", "Write 2.5,"),
        ("wait 1,000", "could mean 1000 or 1:"),
        ("wait 2 minutes", 'without "minutes"'),
        ("expect wood >= 1.000", "could mean 1000 or 1:"),
        ("expect wood>=1 000", "Write 1000,"),
        ("expect wood 1,200", "could mean 1200 or 1.2:"),
        ("expect wall 1,000", "could mean 1000 or 1:"),
    ],
)
def test_in_a_script(line, advice):
    Path("a.txt").write_text(line)
    with pytest.raises(InputError, match=f"a.txt:1:1: .*{advice}"):
        read_script(Path("a.txt"), RULES)


def test_a_script_takes_what_has_one_meaning():
    Path("a.txt").write_text("wait 1.000\nwait .5\nexpect wood 007\nexpect wood 2.0\nexpect wall 1,200")
    steps = read_script(Path("a.txt"), RULES)
    assert [step.number or step.at for step in steps] == [1, 0.5, 7, 2, (1, 200)]


@pytest.mark.parametrize(("option", "advice"), [("--time-limit 2,5", "Write 2.5,"), ("--tries 1.000", "mean 1000")])
def test_on_the_command_line(cli, option, advice):
    status, _, err = cli("playtest", "sandbox", *option.split())
    assert (status, advice in err) == (2, True)
