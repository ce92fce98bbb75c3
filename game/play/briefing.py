"""The scroll that opens a level: its story, its goals, and what is new in it."""

import re
from pathlib import Path
from textwrap import shorten

from game.base.lines import Line, Tone
from game.content.kinds import Kind, UnitKind
from game.geometry.view import View
from game.play.novelties import novelties
from game.shell.campaign import star_goals
from game.shell.records import DIFFICULTIES, difficulty_of
from game.sim.systems.goals import given_goals, has_failed
from game.sim.world import PLAYING, World
from game.ui.badges import StarState
from game.ui.menu import Action, Choice, Menu
from game.ui.menu_frames import Scroll
from game.ui.menu_parts import Entries, Entry, Part, Remark
from game.words.goals import describe_goal

_WIDTH = 440
_MOST_PARAGRAPHS = 5
_MOST_GOALS = 6
_LONGEST_LINE = 110


def briefing_menu(world: World, path: Path | None, view: View, close: Action, campaign_level: bool) -> Menu:
    """It stands aside, so a click anywhere else both closes it and counts."""
    level = world.level
    lists = [goal_entries(world), Entries("New here", [*map(_novelty, novelties(level, path))])]
    parts: list[Part] = [each for each in lists if each.entries]
    if level.raids and campaign_level:
        parts.append(Remark(Line(_difficulty(world.raids_percent), Tone.QUIET)))
    return Menu(
        level.name,
        paragraphs(level.briefing),
        footer=[Choice("Begin" if world.day == 1 else "Back", close, primary=True)],
        below=parts,
        width=_WIDTH,
        frame=Scroll(at_right=_keep_is_at_left(world, view)),
        modal=False,
    )


def paragraphs(text: str) -> list[Line]:
    """An empty line parts them."""
    parts = re.split(r"\n\s*\n", text.strip(), maxsplit=_MOST_PARAGRAPHS - 1) if text.strip() else []
    return [line for part in parts for line in (Line(" ".join(part.split())), Line(""))][:-1]


def goal_entries(world: World) -> Entries:
    """Those that are needed come first."""
    starred = star_goals(world.level)
    entries = []
    for number, goal in sorted(given_goals(world), key=lambda each: each[1].optional)[:_MOST_GOALS]:
        if world.played_on and number not in (*world.goals_met, *world.goals_failed):
            continue
        text = _brief(describe_goal(goal, world.level).rstrip("."))
        text += " (optional)" if goal.optional and number not in starred else ""
        failed = has_failed(world, number) or (world.outcome != PLAYING and number not in world.goals_met)
        text += ": done" if number in world.goals_met else ": failed" if failed else ""
        star = (StarState.MISSING if failed else StarState.EARNED) if number in starred else None
        entries.append(Entry(text, tone=Tone.QUIET if failed else Tone.PLAIN, star=star))
    return Entries("Goals", entries)


def _difficulty(percent: int) -> str:
    name = difficulty_of(percent)
    chosen = name.title() if DIFFICULTIES.get(name) == percent else f"Raids at {percent}%"
    return f"{chosen}. The campaign map has other difficulties."


def _novelty(kind: Kind) -> Entry:
    text = f"Answer: {kind.answer}" if isinstance(kind, UnitKind) and kind.answer else kind.about
    return Entry(kind.title, _brief(text), kind.look, Tone.BAD if kind.enemy else Tone.PLAIN)


def _brief(text: str) -> str:
    return shorten(text, _LONGEST_LINE, placeholder="…")


def _keep_is_at_left(world: World, view: View) -> bool:
    """So far that the right is the better side to cover."""
    keep = world.layout.heart
    if keep is None:
        return False
    seen = view.camera.project(world.terrain.centre(keep.tiles[len(keep.tiles) // 2]))
    return seen is not None and 0 < seen[0] < 0.46 * view.viewport[0]
