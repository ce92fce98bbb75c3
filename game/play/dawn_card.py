"""The dawn report: what the night earned, what it took, and what that costs."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from itertools import accumulate

import pygame

from game.base.lines import Line, Tone, capitalised
from game.content.kinds import Goods, UnitKind
from game.content.rules import Rules
from game.play.reckoning import Loss, Reckoning
from game.sim.world import Tally
from game.ui import theme
from game.ui.gui import PADDING, SIDE_WIDTH, Gui
from game.ui.toolbar import draw_prices
from game.words.amounts import describe_goods, describe_people
from game.words.events import dawn_warnings

_HEADER = 44
_ROW = 19
_LETTERS_A_ROW = 29
_LETTERS_A_PRICE = 6
_INNER = SIDE_WIDTH - 2 * PADDING


@dataclass(frozen=True)
class Row:
    text: str
    tone: Tone = Tone.PLAIN
    goods: Goods | None = None
    sign: str = ""  # of the goods
    icon: Hashable = None
    aside: str = ""  # in place of goods
    heading: bool = False

    @property
    def is_double(self) -> bool:
        """Its goods need a line of their own."""
        return (
            bool(self.goods)
            and len(self.text) + (_LETTERS_A_PRICE + len(self.sign)) * len(self.goods or ()) > _LETTERS_A_ROW
        )

    @property
    def height(self) -> int:
        return 2 * _ROW if self.is_double else _ROW + 4 * self.heading

    def in_words(self, rules: Rules) -> Line:
        price = f": {describe_goods(self.goods, rules, self.sign)}" if self.goods else ""
        return Line(self.text + price, self.tone)


def report_rows(reckoning: Reckoning, rules: Rules) -> list[Row]:
    report = reckoning.report
    spent = Counter(report.upkeep) + Counter({rules.town.eats: report.eaten})
    earned = +Counter(report.gathered)
    rows = [Row("Earned", Tone.GOOD, earned, "+") if earned else Row("Nothing earned", Tone.QUIET)]
    if reckoning.loot:
        rows.append(Row("Plunder", Tone.GOOD, reckoning.loot, "+"))
    if spent:
        rows.append(Row("Meals and upkeep" if report.upkeep else "Meals", Tone.QUIET, _negated(spent), "+"))
    if reckoning.income_lost:
        rows.append(Row("Income lost", Tone.WARNING, _negated(reckoning.income_lost), "+"))
    if reckoning.buildings:
        rows += [Row("Destroyed", Tone.BAD, aside="to rebuild", heading=True), *map(_loss_row, reckoning.buildings)]
    if reckoning.homeless:
        rows.append(Row(f"{describe_people(reckoning.homeless)} lost their homes", Tone.WARNING))
    if reckoning.other_ruins:
        rows += [Row("Still in ruins", Tone.WARNING, aside="to rebuild", heading=True)]
        rows += map(_loss_row, reckoning.other_ruins)
    if reckoning.units:
        aside = "to retrain" if any(loss.cost for loss in reckoning.units) else ""
        rows += [Row("Fallen", Tone.BAD, aside=aside, heading=True), *map(_loss_row, reckoning.units)]
    if reckoning.uncounted:
        rows.append(Row(f"{reckoning.uncounted} lost before the save", Tone.WARNING))
    if reckoning.damaged:
        rows += [Row("Damaged", Tone.WARNING, aside="to repair", heading=True), *map(_repair_row, reckoning.damaged)]
    return rows


def _negated(goods: Goods) -> Goods:
    return {name: -amount for name, amount in goods.items()}


def _loss_row(loss: Loss) -> Row:
    kind = loss.kind
    text = kind.counted(loss.count)
    if loss.count == 1:
        text = capitalised(loss.names[0]) if loss.names else kind.title
    if isinstance(kind, UnitKind) and kind.leader:
        text += ", now back"
    return Row(text, goods=loss.cost, icon=kind.look)


def _repair_row(loss: Loss) -> Row:
    return replace(_loss_row(loss), aside="" if loss.cost else "free")


def _summary(reckoning: Reckoning) -> str:
    tally = reckoning.report.tally
    slain, camps = (tally.get(key, 0) for key in (Tally.ENEMIES_SLAIN, Tally.CAMPS_DESTROYED))
    parts = [f"{slain} {'enemy' if slain == 1 else 'enemies'} slain"] if slain else []
    if camps:
        parts.append(f"{camps} razed")
    if parts and not reckoning.has_losses:
        parts.append("no losses")
    return ", ".join(parts) or ("The night is over" if reckoning.has_losses else "A quiet night")


def draw_dawn_card(gui: Gui, reckoning: Reckoning, rules: Rules, room: pygame.Rect) -> tuple[pygame.Rect, bool]:
    """At the top of `room`. What doesn't fit goes into a tip. Returns its place, and whether it was closed."""
    rows = report_rows(reckoning, rules)
    warnings = dawn_warnings(reckoning.report, rules)
    notes = [gui.words(text, Tone.WARNING, 12, width=_INNER) for text in warnings]
    heights = [gui.px(row.height) for row in rows] + [note.height for note in notes]
    free = room.height - gui.px(_HEADER + 12)
    count = len(heights)
    if sum(heights) > free:
        count = sum(total <= free - gui.px(_ROW) for total in accumulate(heights))
        if 0 < count <= len(rows) and rows[count - 1].heading:
            count -= 1
    rest = [*(row.in_words(rules) for row in rows), *(Line(text, Tone.WARNING) for text in warnings)][count:]
    place = gui.rect(SIDE_WIDTH, _HEADER + 12 + (_ROW if rest else 0), topleft=room.topleft)
    place.height += sum(heights[:count])
    inner = gui.panel(place)
    sun = gui.glyph("sun", 26, Tone.GOLD, midleft=(inner.left, place.top + gui.px(_HEADER / 2 + 1)))
    left = sun.right + gui.px(7)
    gui.write(f"Dawn of day {reckoning.day}", theme.CREAM, 15, bold=True, topleft=(left, place.top + gui.px(4)))
    gui.write(_summary(reckoning), Tone.QUIET, 12, most=inner.right - left, topleft=(left, place.top + gui.px(24)))
    corner = gui.rect(20, 20, topright=(place.right - gui.px(6), place.top + gui.px(6)))
    closed = gui.button("Close the report", corner, sign="close")
    y = place.top + gui.px(_HEADER)
    gui.rule(inner.left, inner.right, y)
    y += gui.px(4)
    for row, height in zip(rows[:count], heights, strict=False):
        _draw_row(gui, row, rules, pygame.Rect(inner.left, y, inner.width, height))
        y += height
    for note in notes[: max(count - len(rows), 0)]:
        y = gui.surface.blit(note, (inner.left, y)).bottom
    if rest:
        gui.explain(gui.write("Point here for the rest", Tone.GOLD, 12, topleft=(inner.left, y + gui.px(2))), rest)
    return place, closed


def _draw_row(gui: Gui, row: Row, rules: Rules, whole: pygame.Rect) -> None:
    last = pygame.Rect(whole.left, whole.bottom - gui.px(_ROW), whole.width, gui.px(_ROW))
    first = last.move_to(top=whole.top) if row.is_double else last
    left = first.left
    right = first.right
    if row.icon:
        left = gui.surface.blit(gui.icon(row.icon, _ROW), first).right + gui.px(4)
    if row.aside:
        gui.write(row.aside, Tone.QUIET, 12, midright=first.midright)
    if row.goods:
        tone = row.tone if row.sign else Tone.PLAIN
        tags = [(rules.resources[name].look, Line(f"{amount:{row.sign}}", tone)) for name, amount in row.goods.items()]
        prices = draw_prices(gui, tags, last.width if row.is_double else last.width * 3 // 5, midright=last.midright)
        right = right if row.is_double else prices.left
        gui.explain(whole, [row.in_words(rules)])
    size, bold = (14, True) if row.heading or row.tone is Tone.GOOD else (12, False)
    gui.write(row.text, row.tone, size, bold, most=max(right - left - 2, 1), midleft=(left, first.centery))
