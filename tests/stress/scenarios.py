"""Random triggers under random commands. Undo, saves and replays must hold with all of them."""

import random
from pathlib import Path

from game.content.toml.writing import written
from game.design.check import check_file
from game.record.opening import open_game
from game.record.replays import Playback, Replay
from game.record.saves import write_save
from game.record.session import Session
from game.sim.commands.kinds import UNDOABLE, EndDay, Redo, Undo
from game.sim.events import FIGHTING, EventType
from game.sim.hashing import world_hash
from game.sim.world import PLAYING
from game.words.events import describe_event
from game.words.state import describe
from tests.stress.commands import check_sound, random_command
from tests.support.scenarios import a, scenario_text, trigger
from tests.support.worlds import RULES, block, meadow, wait

_TRIGGERS = 10
_NAMES = ("Ann", "Bo", "Fort")
_SIDES = ("town", "enemy", "neutral")
_WHO = (*_NAMES, *_SIDES, "hero", "villager", "raider", "house", "keep")


def _tile(dice):
    return [dice.randrange(3, 17), dice.randrange(6)]


def _area(dice):
    x, y = _tile(dice)
    return {"at": [x, y], "to": [x + dice.randrange(-2, 4), y + dice.randrange(3)]}


def _condition(dice, depth=0):
    name, who = f"t{dice.randrange(_TRIGGERS)}", dice.choice(_WHO)
    if depth < 2 and dice.random() < 0.25:
        return a(dice.choice(("all", "any", "not")), of=[_condition(dice, depth + 1) for _ in range(2)])
    return dice.choice(
        [
            a(dice.choice(("reach", "enter", "escort")), who=who, **_area(dice)),
            a(dice.choice(("alive", "dies", "protect")), who=who),
            a(dice.choice(("day", "night", "moved", "destroy"))),
            a("day", day=dice.randint(1, 3)),
            a("time", seconds=dice.randint(1, 20)),
            a("time", seconds=1, after=name),
            a("fired", trigger=name),
            a("stock", wood=dice.randint(1, 150)),
            a("build", building=dice.choice(("house", "wall", "tower"))),
            a("population", people=4),
            a("health", who=who, percent=dice.choice((1, 80, 100))),
            a("score", points=dice.randint(1, 300)),
        ]
    )


def _action(dice):
    own = {"at": _tile(dice), "name": dice.choice((*_NAMES, "")), "side": dice.choice(_SIDES)}
    own |= dice.choice(({}, {"health": 3}, {"health": 400}))
    return dice.choice(
        [
            a("say", text="Hm.", speaker="Ann"),
            a(dice.choice(("give", "take")), wood=30, people=dice.randint(1, 3)),
            a("spawn", unit=dice.choice([*RULES.units]), count=dice.randint(1, 3), **own),
            a("spawn", building=dice.choice([*RULES.buildings]), **own),
            a("raid", from_=_tile(dice), units={"raider": 2}, now=dice.random() < 0.2),
            a("attack", who=dice.choice(_WHO)),
            a("side", who=dice.choice(_WHO), side=dice.choice(_SIDES)),
            a("ground", ground=dice.choice(RULES.grounds).name, **_area(dice)),
            a("unlock", building=dice.choice(("tower", "wall", "keep"))),
            a("goal", goal=_condition(dice) | {"optional": True}),
        ]
    )


def random_scenario(dice):
    text = scenario_text(
        meadow(20, 8, water=block(10, 2, 2, 6)),
        [a("tower", at=[17, 0], name="Fort", side=dice.choice(_SIDES)), a("house", at=[0, 6]), a("camp", at=[18, 6])],
        [a("villager", at=[8, 6], name="Ann"), a("guard", at=[14, 4], name="Bo", side=dice.choice(_SIDES))],
        rules={"score": dice.choice(({}, {"night": 100, "income": {"wood": 10}}))},
    )
    triggers = (
        trigger(_condition(dice), _action(dice), _action(dice), name=f"t{number}", repeat=dice.random() < 0.15)
        for number in range(_TRIGGERS)
    )
    return "triggers = [\n" + "".join(f"  {written(each)},\n" for each in triggers) + "]\n" + text


def play_random_scenario(seed, commands):
    """Returns how many triggers fired."""
    dice = random.Random(seed)
    Path("scenario.toml").write_text(random_scenario(dice))
    dead = {found.line for found in check_file(Path("scenario.toml")) if found.code == "trigger-never-fires"}
    session = Session(open_game(Path("scenario.toml")))
    fired = set()
    for number in range(commands):
        _submit_and_undo(session, EndDay() if number % 15 == 14 else random_command(dice, session.world))
        write_save(Path("scenario.save"), session.snapshot())
        twin, seconds = Session(open_game(Path("scenario.save"))), dice.choice((0, 0.05, 1, 3))
        for each in (session, twin):
            wait(each, seconds)
        assert describe(twin.world) == describe(session.world), "a loaded twin went another way"
        check_sound(session.world)
        fired |= set(session.world.fired)
    assert Playback(Replay.of(session)).verify() is None
    text = Path("scenario.toml").read_text().splitlines()
    assert not [n for n in fired for line in dead if f'name = "t{n}"' in text[line - 1]], (
        "check called a live trigger dead"
    )
    return len(fired)


def _submit_and_undo(session, command):
    before = world_hash(session.world)
    plan = session.submit(command)
    events = session.take_events()
    for event in events:
        describe_event(event, session.world.level)
    ends_undo = any(event.what in {*FIGHTING, EventType.DUSK} for event in events)
    if isinstance(command, UNDOABLE) and not plan.refusal and not ends_undo and session.world.outcome == PLAYING:
        after, twin = world_hash(session.world), session.fork()
        assert not twin.submit(Undo()).refusal and world_hash(twin.world) == before, "undo is not exact"
        assert not twin.submit(Redo()).refusal and world_hash(twin.world) == after, "redo is not exact"
