"""The part of the agenda that says who comes tonight, and how to meet them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import pygame

from game.base.lines import Line, Tone, capitalised, counted
from game.content.kinds import UnitKind
from game.sim.setting import Setting
from game.sim.systems import burning, raids
from game.sim.world import DAY, World
from game.ui import theme
from game.ui.gui import PADDING, SIDE_WIDTH, Gui
from game.ui.surfaces import flame
from game.words.changes import describe_fighter
from game.words.fronts import describe_fronts, named_fronts

_MOST_RAIDS_LISTED = 4
_MOST_ANSWERS = 3  # the others' are in their tips
_MOST_KINDS = 10
_MOST_FRONTS = 8  # in a tip
_ICON = 20
_INDENT = 25


@dataclass(frozen=True)
class Row:
    icon: pygame.Surface | None
    texts: Sequence[pygame.Surface]
    tip: Sequence[Line]
    kind: str = ""

    @property
    def height(self) -> int:
        return sum(text.height for text in self.texts)


def raid_lines(world: World) -> list[Line]:
    if world.phase != DAY:
        left = raids.left_tonight(world)
        fury = [Line("They are making straight for the keep!", Tone.BAD)] if world.furious else []
        return [Line(f"Raiders left: {left}", Tone.WARNING), *fury]
    tonight = describe_fronts(world.setting, world.day)
    if not tonight:
        later = min((raid.night for raid in world.setting.raids if raid.night > world.day), default=None)
        return [Line("No raid tonight." + (f" The next is on night {later}." if later else ""), Tone.QUIET)]
    if _kinds_to_list(world.setting, world.day):
        fronts = [name.lower() for name, _ in named_fronts(world.setting, world.day).values()]
        where = "the " + ", ".join(fronts) if len(fronts) <= _MOST_RAIDS_LISTED else f"{len(fronts)} sides"
        return [Line(f"Tonight, from {where}", Tone.QUIET)]
    lines = [Line(front, Tone.WARNING) for front in tonight.values()]
    if len(lines) > _MOST_RAIDS_LISTED:
        lines[_MOST_RAIDS_LISTED:] = [Line(f"and {len(lines) - _MOST_RAIDS_LISTED} more raids", Tone.WARNING)]
    return [Line("Raids tonight", Tone.QUIET), *lines]


@lru_cache(maxsize=1)
def _kinds_to_list(setting: Setting, night: int) -> list[tuple[UnitKind, int]]:
    """Tonight's with their numbers, the newest and largest first. None, if the rules name no answers."""
    counts = Counter[str]()
    nights_seen = Counter[str]()
    for raid in setting.raids:
        if raid.night == night:
            counts.update(raid.units)
        elif raid.night < night:
            nights_seen.update(raid.units.keys())
    kinds = [(setting.rules.units[name], count) for name, count in counts.items()]
    kinds.sort(key=lambda each: (nights_seen[each[0].name], -each[0].health))
    return kinds if any(kind.answer for kind, _ in kinds) else []


def forecast_rows(gui: Gui, world: World, room: int, surveyed: World) -> list[Row]:
    """Where they would be higher than `room`, the answers go into the tips, and then the last kinds do."""
    if world.phase != DAY:
        return []
    kinds = _kinds_to_list(world.setting, world.day)
    known = surveyed.phase == DAY and surveyed.day == world.day
    exposed = len(burning.danger(surveyed.layout, world.day).exposed) if known else 0
    answers = _MOST_ANSWERS if len(kinds) <= 2 * _MOST_ANSWERS else 1
    listed = min(len(kinds), _MOST_KINDS)
    while True:
        rows = _rows(gui, world, kinds, listed, answers, exposed)
        excess = sum(row.height for row in rows) - room
        if excess <= 0 or (listed <= 1 and not answers):
            return rows
        if answers:
            answers -= 1
        else:
            listed = max(listed - 1 - excess // max(rows[0].height, 1), 1)


def _rows(
    gui: Gui, world: World, kinds: Sequence[tuple[UnitKind, int]], listed: int, answers: int, exposed: int
) -> list[Row]:
    width = SIDE_WIDTH - 2 * PADDING - _INDENT
    fronts = named_fronts(world.setting, world.day).values()
    rows = []
    for number, (kind, count) in enumerate(kinds[:listed]):
        texts = [gui.words(kind.counted(count), Tone.WARNING, bold=True, width=width)]
        if kind.answer and number < answers:
            texts.append(gui.words(capitalised(kind.answer), Tone.GOOD, 12, width=width))
        tip = [Line(capitalised(kind.plural)), Line(kind.about, Tone.QUIET)]
        tip += map(Line, (f"Health {kind.health}", *describe_fighter(kind)))
        tip += [Line(f"Answer: {kind.answer}", Tone.GOLD)] if kind.answer else []
        sending = list(islice(((name, units) for name, units in fronts if kind.name in units), _MOST_FRONTS + 1))
        tip += [Line(f"{name}: {units[kind.name]}") for name, units in sending[:_MOST_FRONTS]]
        tip += [Line("and from more places", Tone.QUIET)] if sending[_MOST_FRONTS:] else []
        rows.append(Row(gui.icon(kind.look, _ICON), texts, tip, kind.name))
    if rest := kinds[listed:]:
        tip = [Line(f"{kind.counted(count)}: {kind.answer}") for kind, count in rest]
        rows.append(Row(None, [gui.words(f"and {counted(len(rest), 'more kind')}", Tone.WARNING)], tip))
    if len(kinds) > answers:
        rows.append(Row(None, [gui.words("Point at one for its answer", Tone.QUIET, 12)], ()))
    if exposed:
        text = gui.words(f"{counted(exposed, 'building')} at risk", Tone.WARNING, width=width)
        tip = [Line("Raiders burn what they pass"), Line("Stop them first, or wall them off.", Tone.QUIET)]
        rows.append(Row(flame(gui.px(_ICON)), [text], tip))
    return rows


def draw_rows(gui: Gui, rows: Sequence[Row], panel: pygame.Rect, y: int, clickable: bool) -> str:
    """Returns the kind that was clicked, if any."""
    clicked = ""
    left = panel.left + gui.px(PADDING)
    for row in rows:
        whole = pygame.Rect(panel.left, y, panel.width, row.height).inflate(-gui.px(12), 0)
        gui.explain(whole, row.tip)
        if clickable and row.kind:
            if gui.is_hovered(whole):
                gui.plate(whole, theme.FLAT_BUTTON.resting)
            if gui.button(f"Bestiary: {row.kind}", whole, skins=None):
                clicked = row.kind
        if row.icon:
            place = row.icon.get_rect(topleft=(left, y))
            gui.plate(place, theme.ICON_DISC)
            gui.surface.blit(row.icon, place)
        for text in row.texts:
            gui.surface.blit(text, (left + gui.px(_INDENT), y))
            y += text.height
    return clicked
