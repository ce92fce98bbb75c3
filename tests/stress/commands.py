"""Random commands, and what must hold after each."""

import json
import random

from game.content.packs.library import shipped_levels
from game.record.codec import decode_world, encode_world
from game.record.opening import open_game
from game.record.replays import Playback, Replay
from game.record.session import Session
from game.sim.commands.consequences import foresee
from game.sim.commands.kinds import (
    UNDOABLE,
    Attack,
    Build,
    CallRaid,
    Cast,
    ChooseBoon,
    Demolish,
    EndDay,
    Equip,
    Move,
    PlayOn,
    Rally,
    Rebuild,
    Redo,
    Repair,
    Stop,
    Train,
    Undo,
    Upgrade,
)
from game.sim.entities import tile_of
from game.sim.hashing import world_hash
from game.sim.systems import burning, economy, raids
from game.sim.world import PLAYING
from tests.support.worlds import until_dawn, wait

_FORESEEN = (Build, Demolish, Rebuild, Repair, Upgrade, ChooseBoon)
_RAID_SIZES = (-1, 0, 1, 3, 8, 10**6)


def random_command(dice, world):
    """Mostly near something, and sometimes off the map."""
    places = [tile_of(unit) for unit in world.units[:200]] + [building.at for building in world.buildings.values()]
    x, y = dice.choice(places or [(0, 0)])
    at, to = ((x + dice.randint(-reach, reach), y + dice.randint(-reach, reach)) for reach in (3, 9))
    keys = [*world.units["id"].tolist(), *world.buildings, 0]
    some, kind = tuple(key for key in keys if dice.random() < 0.5), dice.choice([*world.rules.buildings.values(), None])
    leader, sorts = world.leader(), dice.choice((1, 1, 2))
    build = Build(kind.name, at, to if kind.dragged else None, dice.randrange(4)) if kind else Build("folly", at)
    return dice.choice(
        [
            *[build] * 9,
            *[Move(some, to, dice.random() < 0.3)] * 3,
            Demolish((at, to, (x, y))),
            Train(dice.choice([*world.rules.units, "guard", "archer"])),
            Repair(dice.choice((None, (x, y)))),
            Stop(some, dice.random() < 0.5),
            Attack(some, dice.choice(keys), dice.random() < 0.4),
            Cast(0 if leader is None else int(leader["id"]), at, dice.choice((0, 0, 1, 2))),
            *_choices(dice, world, to),
            CallRaid(to, tuple((dice.choice([*world.rules.units]), dice.choice(_RAID_SIZES)) for _ in range(sorts))),
            PlayOn(),
            Undo(),
            Redo(),
            *[EndDay()] * (dice.random() < 0.3),
        ]
    )


def _choices(dice, world, to):
    """None for rules that offer none."""
    rules = world.rules
    upgrades = [Upgrade(b.at, kind.name) for b in world.buildings.values() for kind in rules.upgrades_of(b.kind)]
    rallies = [Rally(building.at, to) for building in world.buildings.values() if building.kind.rally]
    rebuilds = [Rebuild(at) for _, x, y, _ in world.ruins for at in ((x, y), None)]
    boons = [ChooseBoon(name) for name in world.offer]
    keys = [ability.key for kind in rules.unit_kinds for ability in kind.abilities]
    equips = [Equip(tuple(dice.choices(keys, k=2)))] if keys else []
    return [dice.choice(some) for some in (upgrades, rallies, rebuilds, boons, equips) if some]


def play_at_random(seed, count):
    """Returns how many commands were tried, and how many of them were taken."""
    dice = random.Random(seed)
    start = open_game(dice.choice(list(shipped_levels().values())))
    start.world.stock = dict.fromkeys(start.world.stock, dice.choice((40, 5000, 5000)))
    start.world.played_on = dice.random() < 0.3
    session, tried = Session(start), 0
    while tried < count and session.world.outcome == PLAYING:
        tried += 1
        submit_and_compare(session, random_command(dice, session.world))
        twin, seconds = _loaded_twin(session), dice.choice([0, 0, 0.05, 0.5, 2])
        for each in (session, twin):
            wait(each, seconds)
        assert world_hash(twin.world) == world_hash(session.world), "a loaded twin went another way"
        check_sound(session.world)
        session.submit(PlayOn())
    assert Playback(Replay.of(session)).verify() is None
    last_night = session.fork()
    last_night.submit(EndDay())
    until_dawn(last_night)
    return tried, len(session.log.commands)


def _loaded_twin(session):
    twin = Session(session.snapshot())
    twin.world = decode_world(session.world.level, json.loads(json.dumps(encode_world(session.world))))
    return twin


def submit_and_compare(session, command):
    before, old = world_hash(session.world), session.world.copy()
    plan = session.plan(command)
    ahead = foresee(old, plan) if isinstance(command, _FORESEEN) and not plan.refusal else None
    assert world_hash(session.world) == before, "a dry run changed the world"
    assert session.submit(command) == plan
    world = session.world
    if plan.refusal:
        assert world_hash(world) == before, "a refused command changed the world"
        return
    if ahead:
        assert {b.id: b for b in plan.builds} == {
            key: b for key, b in world.buildings.items() if key not in old.buildings
        }
        assert set(plan.removes) == old.buildings.keys() - world.buildings.keys()
        assert world.stock == {name: amount - plan.cost.get(name, 0) for name, amount in old.stock.items()}
        fresh, income = world.copy(keep_cache=False), economy.forecast(old).income
        assert economy.forecast(fresh).income == {name: income[name] + ahead.income.get(name, 0) for name in income}
        assert raids.approaches(fresh.layout, world.day) == ahead.approaches
        assert burning.danger(fresh.layout, world.day) == ahead.danger
    if isinstance(command, UNDOABLE) and world.outcome == PLAYING:
        after, twin = world_hash(world), session.fork()
        assert not twin.submit(Undo()).refusal and world_hash(twin.world) == before, "undo is not exact"
        assert not twin.submit(Redo()).refusal and world_hash(twin.world) == after, "redo is not exact"


def check_sound(world):
    standing = {tile: building for building in world.buildings.values() for tile in building.tiles}
    assert len(standing) == sum(len(building.tiles) for building in world.buildings.values()), "buildings overlap"
    assert min(world.stock.values()) >= 0
    assert not any(tile in standing for ruin in world.ruins for tile in world.as_it_stood(ruin).tiles), (
        "a ruin is built on"
    )
    for unit in world.units:
        x, y = tile_of(unit)
        building = standing.get((x, y))
        kind = world.kind_of(unit)
        if building:
            is_open = building.kind.lets_through(kind.enemy) or (building.kind.walkway and kind.moves != "walks")
        else:
            is_open = (world.terrain.solid if kind.flies else world.terrain.walkable)[y, x]
        assert is_open, "a unit is in a wall"
