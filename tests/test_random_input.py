"""Seeded monkeys: whatever a user does, there is no exception and no broken world."""

import os
import random
from pathlib import Path

import pygame
import pytest

from game.app.controls import ACTIONS
from game.content.files import shipped_levels
from game.playtest.generator import generate_level
from game.record.codec import decode_world, encode_world
from game.record.opening import open_game
from game.record.replays import Playback, Replay
from game.record.session import Session
from game.sim.commands import Attack, Build, Cast, Demolish, EndDay, Move, Redo, Repair, Stop, Train, Undo
from game.sim.state import world_hash
from tests.support.worlds import RULES, wait

SEEDS = range(int(os.environ.get("TILEHOLD_SEEDS", "3")))
KEYS = [key for _, key in ACTIONS.values()] + [*range(pygame.KSCAN_1, pygame.KSCAN_0 + 1), pygame.KSCAN_ESCAPE]
SHORTCUTS = [pygame.K_z, pygame.K_y, pygame.K_s, pygame.K_o, pygame.K_RETURN]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_commands_keep_the_world_sound_and_replayable(seed):
    dice, session = random.Random(seed), Session(open_game(shipped_levels()["5-the-long-march"]))
    session.start.world.stock = {"wood": 5000, "stone": 5000, "food": 5000}
    session = Session(session.start)
    for _ in range(300):
        world = session.world
        near = dice.choice(world.units)
        at, to = (
            (int(near["x"]) // 256 + dice.randint(-k, k), int(near["y"]) // 256 + dice.randint(-k, k)) for k in (2, 9)
        )
        some, kind = (
            tuple(key for key in world.units["id"].tolist() if dice.random() < 0.5),
            dice.choice(RULES.buildable),
        )
        commands = [Build(kind.name, at, to if kind.dragged else None, dice.randrange(4))] * 8 + [
            Move(some, to, dice.random() < 0.3)
        ] * 3
        commands += [
            Demolish((at, to)),
            Train("guard"),
            Repair(),
            Stop(some, dice.random() < 0.5),
            Cast(4, at),
            Undo(),
            Redo(),
        ]
        session.submit(
            dice.choice(
                [*commands, Attack(some, dice.choice([2, 3, int(near["id"])])), *[EndDay()] * (dice.random() < 0.2)]
            )
        )
        wait(session, dice.choice([0, 0, 0.05, 0.5, 2]))
        # Decoding refuses overlaps, negative stock and units inside walls.
        assert world_hash(decode_world(world.level, encode_world(session.world))) == world_hash(session.world)
    assert Playback(Replay.of(session)).verify() is None


@pytest.mark.parametrize("seed", SEEDS)
def test_random_events_on_every_screen_leave_no_gesture_stuck(window, seed):
    dice = random.Random(seed)
    Path("a.toml").write_text(generate_level((18, 18), seed))
    window.resize((480, 320))
    window.flow.open(Path("a.toml"))
    for _ in range(500):
        buttons, (width, height) = list(window.shell.kit.shown.values()), window.shell.size
        position = dice.randint(-5, width + 5), dice.randint(-5, height + 5)
        key = {"scancode": dice.choice(KEYS), "key": 0, "unicode": "", "mod": dice.choice([0] * 6 + [1, 64, 256])}
        if dice.random() < 0.06:
            key |= {"scancode": 0, "key": dice.choice(SHORTCUTS), "mod": 64}
        match dice.choice("bbbddummmkkkkwtrf" if dice.random() < 0.3 else "bddummmk"):
            case "b" if buttons:
                window.click(dice.choice(buttons).center)
            case "d":
                window.down(position, dice.choice([1, 1, 1, 2, 3]))
            case "u":
                window.up(dice.choice([1, 1, 1, 2, 3]))
            case "m":
                window.hover(position)
            case "k":
                window.post(pygame.KEYDOWN, **key)
                window.post(pygame.KEYUP, **key | {"mod": 0})
            case "w":
                window.wheel(dice.randint(-9, 9))
                window.wait(0.5)
            case "t":
                window.type(dice.choice(["7", "-1", "3, 4", "é<b>", " "]))
            case "r":
                window.resize(dice.choice([(480, 320), (480, 320), (640, 400), (30, 20)]))
            case "f":
                window.post(pygame.WINDOWFOCUSLOST)
    window.post(pygame.WINDOWFOCUSLOST)
    assert not getattr(getattr(window.screen, "tool", None), "dragging", False)
    assert not any(map(window.shell.controls.held, ACTIONS))
