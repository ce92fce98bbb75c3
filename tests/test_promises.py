"""What a release has promised. Add to the fixtures and the lists; never change or remove what is there."""

import argparse
import gzip
import importlib
import inspect
import json
import pkgutil
import shutil
import typing
from pathlib import Path

import pytest

import game
from game.api import Game, WorldView
from game.cli import arguments
from game.content import load_level
from game.content.level_file import LEVEL_FORMAT
from game.content.packs.contents import root_in
from game.content.packs.finding import pack_at
from game.content.packs.manifest import PACK_FORMAT, read_manifest
from game.content.packs.pack import built_in_pack
from game.content.tiled import read_map
from game.content.tiled.exporting import map_values
from game.content.toml.table import Table
from game.geometry import Camera
from game.picking import pick_ground
from game.record import replays, saves
from game.record.opening import open_game
from game.record.session import Session
from game.scene.pack_art import load_art
from game.shell.records import EndlessRun, LevelRecord, Records
from game.shell.settings import SETTINGS_FORMAT, Settings, load_settings, settings_path
from game.sim.commands.kinds import Command, EndDay, Redo, Undo
from game.sim.world import STATE_FIELDS, World
from tests.design.scenarios import ONE_NIGHT
from tests.support.outside import FIXTURES, ROOT
from tests.support.worlds import do, standing, until_dawn

FORMATS = {
    "level": LEVEL_FORMAT,
    "save": saves.SAVE_FORMAT,
    "replay": replays.REPLAY_FORMAT,
    "settings": SETTINGS_FORMAT,
    "pack": PACK_FORMAT,
}
FROZEN = {
    "level": "level-{}.toml",
    "save": "night-{}.save",
    "replay": "game-{}.replay",
    "settings": "settings-{}.toml",
    "pack": "pack-{}.zip",
}


def frozen(kind):
    return [FIXTURES / FROZEN[kind].format(version) for version in range(1, FORMATS[kind] + 1)]


def test_the_frozen_scenario_plays_as_it_was_saved_and_recorded():
    level = load_level(frozen("level")[1])
    assert (level.briefing, len(level.triggers), len(level.goals)) == ("Kept as it was first written.", 5, 5)
    session = Session(open_game(FIXTURES / "scenario-2.save"))
    world = session.world
    assert (world.fired, world.unlocked, world.unpaid, len(world.started_raids)) == ((0, 1, 2), ("tower",), (4,), 1)
    assert (world.terrain.ground_at((12, 5)).label, world.goals_met, len(world.names["escort"])) == (
        "deep snow",
        (0,),
        2,
    )
    assert until_dawn(session) > 1 and session.world.day == 3
    assert replays.Playback(replays.read_replay(FIXTURES / "scenario-2.replay")).verify() is None


@pytest.mark.parametrize("path", frozen("pack"), ids=lambda path: path.name)
def test_a_frozen_pack_opens_whole_and_plays(path):
    pack = pack_at(path)
    assert (pack.id, [level.name for level in pack.levels]) == ("frost", ["one.toml", "two.toml"])
    assert load_art(pack.rules).figure("mine").high[1] == 1.2 and "place" in pack.sound_files
    opened = Game.open(path, level="two")
    opened.end_day()
    opened.wait_for_dawn()
    assert (opened.state()["outcome"], opened.state()["stock"]["coal"]) == ("won", 3)


def test_the_first_frozen_level_opens_whole_and_plays():
    level = load_level(path := frozen("level")[0])
    assert (level.name, level.people, level.terrain.width, level.terrain.colours[0, 3] & 0xFFFFFF) == (
        "Frozen Ford",
        2,
        22,
        0xC08040,
    )
    assert [len(things) for things in (level.buildings, level.units, level.raids, level.goals, level.hints)] == [
        3,
        3,
        1,
        8,
        1,
    ]
    assert (level.rules.buildings["fishery"].cost, level.rules.units["archer"].health) == ({"wood": 7}, 50)
    do(session := Session(open_game(path)), EndDay())
    assert until_dawn(session) > 10 and session.world.day == 2


@pytest.mark.parametrize("path", frozen("save"), ids=lambda path: path.name)
def test_a_frozen_save_opens_whole_and_plays(path):
    day = Session(open_game(path.with_name(path.name.replace("night", "day"))))
    assert (day.world.stock, len(day.world.buildings), len(day.world.units)) == (
        {"wood": 182, "stone": 172, "food": 86},
        20,
        11,
    )
    do(day, Redo(), Undo(), Undo())
    assert standing(day.world, "house") == [(5, 1), (7, 1)]
    night = Session(open_game(path))
    assert (night.world.phase, len(night.world.units), len(night.world.queues)) == ("night", 9, 1)
    assert until_dawn(night) > 1 and night.world.day == 2


def test_a_frozen_save_keeps_its_groups_and_queued_attacks():
    night = open_game(FIXTURES / "night-2.save")
    assert (night.groups, list(night.world.queues.values())) == ({0: (4, 5)}, [((9, 4), 3)])
    assert (night.dismissed, open_game(FIXTURES / "night-1.save").groups) == ({0}, {})


@pytest.mark.parametrize("path", frozen("replay"), ids=lambda path: path.name)
def test_a_frozen_replay_plays_and_verifies(path):
    replay = replays.read_replay(path)
    assert len({type(command) for _, command in replay.log.commands}) >= 10
    assert (replay.first.world.day, replay.last.world.day) == (1, 2)
    assert replays.Playback(replay).verify() is None


@pytest.mark.parametrize("path", frozen("settings"), ids=lambda path: path.name)
def test_frozen_settings_open_whole(path):
    settings_path().parent.mkdir()
    shutil.copy(path, settings_path())
    keys, won = {"turn_left": 29, "pause": 5}, ["1-first-steps", "my-dell"]
    assert load_settings() == Settings(True, 115, "medium", 40, False, True, won, keys)


def test_frozen_stars_and_scores_open_whole():
    settings_path().parent.mkdir()
    settings_path().write_text('format = 2\ndifficulty = "hard"\n' + (FIXTURES / "records-2.toml").read_text())
    levels = {"lantern-hill": LevelRecord((1, 2), "hard"), "frost/one": LevelRecord((), "easy", 120)}
    records = Records(levels, (EndlessRun(950, 7, "heron", "normal"),))
    assert load_settings() == Settings(difficulty="hard", records=records)


def test_a_frozen_frontier_night_plays_on_as_it_was_recorded():
    replay = replays.read_replay(FIXTURES / "frontier-2.replay")
    assert replays.Playback(replay).verify() is None
    session = Session(open_game(FIXTURES / "frontier-2.save"))
    world = session.world
    assert (world.day, world.phase, world.boons) == (4, "night", ("dressed_stone",))
    assert world.equipped and standing(world, "ballista") and len(session.history.dawns) == 4
    assert until_dawn(session) > 1 and session.world.day == replay.last.world.day == 5


def test_the_frozen_example_pack_keeps_its_landscape_story_and_imported_models():
    pack = pack_at(path := FIXTURES / "example-1.zip")
    art = load_art(pack.rules)
    assert art.figure("house").high == pytest.approx((0.432, 1.728, 0.432))
    assert art.has_model("snowy_pine") and len(pack.landscapes) > len(built_in_pack("classic").landscapes)
    assert all(load_level(level).triggers for level in pack.levels)
    assert Game.open(path, level="two").end_day().ok


def keys_read(monkeypatch, read):
    """Every key that a reader asks for, with how it reads it, its limits and whether it may be left out."""
    asked, kinds = set(), load_level(frozen("level")[-1]).rules
    names = {"fishery", *kinds.buildings, *kinds.units, *kinds.resources, *kinds.ground_numbers}

    def noting(method):
        def noted(table, key, *rest, **more):
            given = inspect.signature(method).bind(table, key, *rest, **more).arguments
            place = ".".join("*" if isinstance(part, int) or part in names else part for part in (*table.path, key))
            limits = {name: given[name] for name in ("low", "high", "most", "count") if name in given}
            choices = sorted(set(given.get("choices", ())) - names)
            optional = "optional" * (given.get("default") is not None)
            asked.add(" ".join(str(part) for part in (place, method.__name__, optional, limits, choices) if part))
            return method(table, key, *rest, **more)

        return noted

    with monkeypatch.context() as patch:
        for name in (
            "__contains__",
            "integer",
            "number",
            "flag",
            "text",
            "texts",
            "choice",
            "choices",
            "numbers",
            "tables",
        ):
            patch.setattr(Table, name, noting(getattr(Table, name)))
        read()
    typed = {line for line in asked if "__contains__" not in line}
    return sorted(typed | {line.split()[0] for line in asked} - {line.split()[0] for line in typed})


def schema(kind, monkeypatch):
    path = frozen(kind)[-1]
    if kind == "level":
        return keys_read(monkeypatch, lambda: [load_level(each) for each in frozen("level")])
    if kind == "pack":
        return keys_read(monkeypatch, lambda: read_manifest(root_in(path)))
    if kind == "settings":
        settings_path().parent.mkdir()
        settings_path().write_text(path.read_text() + (FIXTURES / "records-2.toml").read_text())
        return keys_read(monkeypatch, load_settings)
    if kind == "replay":
        written = replays.encode_replay(replays.read_replay(path))
        commands = [f"{command.__name__} {typing.get_type_hints(command)}" for command in typing.get_args(Command)]
        return [*written, *written["commands"][0], *commands]
    written, types = saves.encode_save(open_game(path)), typing.get_type_hints(World)
    fields = [f"world.{name} {types[name]}" for name in STATE_FIELDS if name not in ("buildings", "units", "arrows")]
    columns = [f"{table} {tuple(written['world'][table])}" for table in ("units", "arrows")]
    columns.append(f"building {written['world']['buildings'][0]}")
    return [*written, *fields, *columns, f"level format {LEVEL_FORMAT}"]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_schema_changes_only_with_a_new_version(kind, monkeypatch):
    """A save's or replay's version counts its migrations, and each version needs a frozen file that opens."""
    recorded, now = FIXTURES / f"{kind}-{FORMATS[kind]}.schema", schema(kind, monkeypatch)
    Path(recorded.name).write_text("\n".join(now) + "\n")
    advice = (
        f"give the {kind} format a new version and a migration, freeze a file, and keep {Path(recorded.name).resolve()}"
    )
    assert recorded.exists() and recorded.read_text().splitlines() == now, advice


def test_migrations_run_in_order_from_a_files_own_version(monkeypatch):
    def step(key):
        return lambda data: data | {"world": data["world"] | {"day": data["world"]["day"] * 10 + key}}

    monkeypatch.setattr(saves, "MIGRATIONS", (*saves.MIGRATIONS, step(2), step(3)))
    data = json.loads(gzip.decompress(frozen("save")[-1].read_bytes()))
    days = [saves.decode_save(Path("a"), data | {"format": data["format"] + later}).world.day for later in range(3)]
    assert days == [123, 13, 1]


def public_names():
    modules = [game, *(importlib.import_module(found.name) for found in pkgutil.walk_packages(game.__path__, "game."))]
    return {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in vars(m).get("__all__", ())}


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return f"({', '.join(p.name + '=' * (p.default is not p.empty) for p in parameters if p.name != 'self')})"


def public_methods(owner):
    return " ".join(name for name in vars(owner) if name[0] != "_" and callable(getattr(owner, name)))


def interface(cli):
    names, lines = public_names(), []
    methods = {
        "game.geometry.Camera": "perspective orthographic project project_many ray rays",
        "game.geometry.Ray": "__init__ at hit_plane hit_sphere hit_box",
        "game.sim.paths.Pathfinder": "__init__ find",
        "game.api.Game": public_methods(Game),
        "game.api.WorldView": f"__init__ {public_methods(WorldView)}",
    }
    for name, value in names.items():
        lines.append(name + (signature(value) if inspect.isfunction(value) else ""))
        lines += [f"{name}.{method}{signature(getattr(value, method))}" for method in methods.get(name, "").split()]
    for name, parser in commands_of(arguments._parser()):
        options = (action for action in parser._actions if action.dest != "help")
        lines += [
            f"tilehold {name} {'/'.join(o.option_strings) or o.metavar} {'|'.join(o.choices or ())}".strip()
            for o in options
        ]
    level = frozen("level")[0]
    Path("a.txt").write_text("build house 0,0")
    Path("bad.toml").write_text("[map]")
    runs = {"info": [level], "run": [level, "a.txt"], "path": [level, "7,5", "9,5"], "check": ["bad.toml"]}
    runs |= {
        "pick": [level, "640,350", "--look-at", "3,5", "--method", "buffer"],
        "playtest": [level, "--tries", 1, "--jobs", 1],
    }
    for name, words in (runs | {"replay": [frozen("replay")[0], "--verify"], "pack": ["list"]}).items():
        lines += sorted(set(json_keys(f"{name} --json ", json.loads(cli(name, *words, "--json")[1]))))
    Path("a.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    lines += sorted(json_keys("model --json ", json.loads(cli("model", "a.obj", "--json")[1])))
    Path("ford.toml").write_text(ONE_NIGHT)
    measured = json.loads(cli("playtest", "ford.toml", "--measure", "--style", "turtle", "--jobs", 1, "--json")[1])
    lines += sorted(set(json_keys("playtest --measure --json ", measured)))
    return lines


def commands_of(parser):
    for action in parser._actions:
        for name, inner in action.choices.items() if isinstance(action, argparse._SubParsersAction) else ():
            yield name, inner
            yield from ((f"{name} {deeper}", its) for deeper, its in commands_of(inner))


def json_keys(prefix, value):
    for item in value if isinstance(value, list) else ():
        yield from json_keys(prefix, item)
    for key, item in value.items() if isinstance(value, dict) else ():
        yield prefix + key
        yield from json_keys(f"{prefix}{key}.", item)


@pytest.mark.long
def test_the_public_names_flags_and_json_keys_are_the_pinned_ones(cli):
    now = interface(cli)
    Path("interface.txt").write_text("\n".join(now) + "\n")
    pinned = (FIXTURES / "interface.txt").read_text().splitlines()
    assert [line for line in pinned if line not in now] == [], "a promise is broken"
    assert [line for line in now if line not in pinned] == [], "pin these if they are meant to last"


def test_the_documented_attributes_are_there():
    level = load_level(frozen("level")[0])
    camera = Camera.orthographic((5, 9, 5), (5, 0, 5), (0, 0, -1), 9, 1, 20, (9, 9))
    Path("a.tmj").write_text(json.dumps(map_values(level, "tiles.png")))
    tiled, ray = read_map("a.tmj"), camera.ray((4, 4))
    for owner, names in (
        (level, "name terrain"),
        (opened := Game.open("sandbox"), "terrain"),
        (opened.undo(), "ok reason warning cost"),
        (WorldView(opened), "camera"),
        (level.terrain, "width height heights walkable"),
        (camera, "view_matrix projection_matrix"),
        (ray, "origin direction"),
        (pick_ground(level.terrain, ray), "tile point distance"),
        (tiled.tile_layers[0], "name gids"),
        (tiled.objects[0], "name type properties x y"),
    ):
        assert [name for name in names.split() if not hasattr(owner, name)] == []


def test_the_manual_describes_every_public_name_and_flag():
    python, commands = ((ROOT / "docs" / f"{page}.md").read_text("utf-8") for page in ("python", "command-line"))
    assert [name for name in public_names() if name.rpartition(".")[2] not in python] == []
    flags = [
        word
        for line in (FIXTURES / "interface.txt").read_text().splitlines()
        if line.startswith("tilehold")
        for word in line.split()
    ]
    assert [flag for flag in flags if flag.startswith("-") and flag.split("/")[0] not in commands] == []
