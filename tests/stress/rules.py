"""Random rules on a small, wet map. Whatever such a game saves, it must open."""

import random
from pathlib import Path

from game.content.kinds import AIMS, MOVES
from game.content.toml.writing import sections
from game.record.opening import open_game
from game.record.replays import Playback, Replay
from game.record.saves import write_save
from game.record.session import Session, Snapshot
from game.sim.commands.kinds import Build, EndDay, Move
from game.sim.entities import tile_of
from game.sim.hashing import world_hash
from game.sim.world import NIGHT, PLAYING, World
from tests.stress.commands import check_sound, random_command, submit_and_compare
from tests.support.worlds import FRONTIER, block, grid_text, level_text, meadow, parse_level, raid, wait

_SIDE = 12
_NIGHT_SECONDS = 40


def _random_building(dice, names):
    dragged = dice.random() < 0.3
    kind = {
        "model": dice.choice(("house", "wall", "bridge")),
        "health": dice.choice((1, 10, 60)),
        "size": [1, 1] if dragged else [dice.randint(1, 3), dice.randint(1, 3)],
        "dragged": dragged,
        "passes": dice.choice(("nobody", "friends", "friends", "all")),
        "stands_on": dice.choice(("level", "slope", "water", "water")),
        "pace_percent": dice.choice((25, 100, 250)),
        "enemy": dice.random() < 0.25,
        "beds": dice.choice((0, 0, 2)),
        "workers": dice.choice((0, 1)),
        "yields": {"wood": dice.choice((0, 5))},
        "trains": dice.choice(([], [], ["guard"], ["archer"])),
        "replaces": dice.sample([*names, "bridge", "wall", "keep"], dice.choice((0, 0, 1, 3))),
    }
    kind["heart"] = kind["passes"] != "all" and dice.random() < 0.05
    if dice.random() < 0.25:
        kind["weapon"] = {"damage": 20, "range": 4, "reload": 0.5, "arrows": True}
    return kind


def _with_frontier_keys(dice, kind, names):
    kind |= {"crew": dice.choice((0, 1)), "cover": dice.choice((0, 3, 9)), "walkway": dice.choice((0, 0, 3))}
    kind |= {"burns": dice.random() < 0.5, "rally": dice.random() < 0.5}
    if dice.random() < 0.4:
        neighbours = {name: {"reach": dice.randrange(3), "amount": dice.randint(-2, 2), "joined": 1} for name in names}
        kind["rent"] = {"resource": "gold", "amount": 1, "neighbours": neighbours}
    if "weapon" in kind:
        kind["weapon"] |= {"needs_sight": dice.random() < 0.5, "range_per_step_above": dice.choice((0, 0.5, 4))}
        kind["weapon"] |= {"splash": dice.choice((0, 0, 2)), "aims": dice.choice(AIMS)}


def _frontier_level(dice, rules, water, units):
    names = [name for name in rules["buildings"] if name != "keep"]
    for name in names:
        _with_frontier_keys(dice, rules["buildings"][name], names)
    rules["buildings"]["better"] = {"upgrade_of": names[0], "health": 5, "walkway": dice.choice((0, 3))}
    rules["units"] |= {
        name: {"moves": dice.choice(MOVES)} for name in ("hero", "guard", "villager", "catapult", "warlord")
    }
    rules["town"] = {"boon_every": 1}
    enemies = [kind.name for kind in FRONTIER.unit_kinds if kind.enemy]
    raids = (
        raid((11, dice.randrange(8)), night, **dict.fromkeys(dice.sample(enemies, 3), 2)) for night in range(1, 12)
    )
    heights = grid_text(
        [[dice.randrange(2) + min(x, 4) // 4 * dice.randrange(2) for x in range(_SIDE + 1)] for _ in range(_SIDE + 1)]
    )
    stock = dict.fromkeys(FRONTIER.resources, 1000) | {"people": 4}
    more = "".join(raids) + sections(("rules",), rules, depth=2)
    return parse_level(
        level_text(meadow(_SIDE, _SIDE, water=water), heights, [("keep", (0, 0))], units, stock, more), FRONTIER
    )


def random_level(dice):
    names = [f"kind{number}" for number in range(5)]
    rules = {
        "buildings": {name: _random_building(dice, names) for name in names} | {"keep": {"health": 100_000}},
        "units": {"raider": {"prefers": dice.sample(names, 2)}, "brute": {"sight": dice.choice((0, 3))}},
        "night": {"fury_after": 12},
    }
    water = [tile for tile in block(4, 0, 6, _SIDE) if dice.random() < 0.75]
    units = [("hero", (3, 4)), ("guard", (3, 6)), ("archer", (2, 8)), ("runner", (11, 11))]
    if dice.random() < 0.5:
        return _frontier_level(dice, rules, water, units)
    raids = "".join(raid((11, dice.randrange(8)), night, raider=2, brute=1) for night in range(1, 12))
    more = raids + sections(("rules",), rules, depth=2)
    return parse_level(level_text(meadow(_SIDE, _SIDE, water=water), None, [("keep", (0, 0))], units, more=more))


def _command(dice, world):
    """Half of them put a new kind under or beside a unit, or send everyone onto a building."""
    if dice.random() < 0.5 or not len(world.units):
        return random_command(dice, world)
    x, y = tile_of(dice.choice(world.units))
    if world.buildings and dice.random() < 0.4:
        return Move(tuple(world.units["id"].tolist()), dice.choice(dice.choice(list(world.buildings.values())).tiles))
    kind = world.rules.buildings[
        dice.choice([*(name for name in world.rules.buildings if name.startswith("kind")), "bridge"])
    ]
    return Build(kind.name, (x + dice.randint(-1, 2), y + dice.randint(-1, 1)), (10, y) if kind.dragged else None)


def play_random_rules(seed, days):
    """Saves and loads at every dawn, and plays on from the loaded game. Returns how many dawns there were."""
    dice = random.Random(seed)
    session = Session(Snapshot(World.start(random_level(dice))))
    for day in range(days):
        for _ in range(14):
            submit_and_compare(session, _command(dice, session.world))
            _wait_checking(session, dice.choice((0, 0, 1)))
        session.submit(EndDay())
        for _ in range(_NIGHT_SECONDS):
            if session.world.phase == NIGHT:
                _wait_checking(session, 1)
        write_save(Path("dawn.save"), session.snapshot())
        loaded = Session(open_game(Path("dawn.save")))
        assert world_hash(loaded.world) == world_hash(session.world), "a save opened as another game"
        assert Playback(Replay.of(session)).verify() is None
        session = loaded
        if session.world.outcome != PLAYING:
            return day
    return days


def _wait_checking(session, seconds):
    check_sound(session.world)
    wait(session, seconds)
    check_sound(session.world)
