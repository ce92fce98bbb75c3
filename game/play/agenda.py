"""Lays out the panel at the right: the day, the score, the goals, tonight's raid and the nights after it."""

from dataclasses import replace

import pygame

from game.base.lines import Line, Tone
from game.play import forecast_panel, night_strip
from game.play.coming_nights import coming_nights
from game.play.goal_list import draw_goals, fitted_goals, goal_rows, goals_height
from game.play.requests import ConsiderNight, OpenBestiary
from game.sim.systems.goals import last_night
from game.sim.systems.scoring import score
from game.sim.world import DAY, World
from game.ui import theme
from game.ui.gui import PADDING, SIDE_WIDTH, Gui
from game.words.scores import score_lines

AgendaRequest = OpenBestiary | ConsiderNight

_BANNER = 50
_BUTTON = 22
_LEAST_FORECAST = 60  # that the goals leave for tonight's kinds
_LEAST_GOALS = 69
_ENOUGH_FORECAST = 100  # that the later nights leave for them
_STRIP_GAP = 4
_DAY_DISC = theme.Skin(0x6DB8F0, 0xBFE3F5, theme.BRASS, 100, 2, shine=-0.2)
_NIGHT_DISC = replace(_DAY_DISC, top=0x0E1436, bottom=0x2C3C7C, edge=0xA9B8E0)


def draw_agenda(
    gui: Gui, world: World, room: pygame.Rect, surveyed: World | None = None, bestiary_key: str = ""
) -> tuple[pygame.Rect, AgendaRequest | None]:
    """At the top of `room`. With no key for the bestiary, nothing leads to it.

    As the room shrinks, tonight's answers go first, then its last kinds, then the later nights, then the goals.
    """
    surveyed = surveyed or world
    by_day = world.phase == DAY
    has_button = bool(bestiary_key and world.setting.raids)
    last = last_night(world)
    raid = _raid_texts(gui, world, last, has_button)
    place = gui.rect(SIDE_WIDTH, _BANNER + 13, topright=room.topright)
    place.height += sum(text.height for text in raid)

    def rows_within(height: int) -> tuple[list[forecast_panel.Row], int]:
        rows = forecast_panel.forecast_rows(gui, world, height, surveyed)
        return rows, sum(row.height for row in rows)

    for_goals = room.height - place.height - rows_within(gui.px(_LEAST_FORECAST))[1]
    goals = fitted_goals(gui, goal_rows(world), max(for_goals, min(gui.px(_LEAST_GOALS), for_goals + gui.px(20))))
    place.height += goals_height(gui, goals)
    spare = room.height - place.height - rows_within(gui.px(_ENOUGH_FORECAST))[1] - gui.px(_STRIP_GAP)
    nights = coming_nights(world)[: max(spare // gui.px(night_strip.ROW), 0)] if by_day else []
    place.height += len(nights) * gui.px(night_strip.ROW) + gui.px(_STRIP_GAP) * bool(nights)
    rows, height = rows_within(room.height - place.height)
    place.height += height

    inner = gui.panel(place)
    _draw_banner(gui, world, surveyed, place)
    y = draw_goals(gui, goals, inner.left, place.top + gui.px(_BANNER))
    gui.rule(inner.left, inner.right, y + gui.px(1))
    y += gui.px(5)
    asked: AgendaRequest | None = None
    if has_button and _bestiary_button(gui, bestiary_key, (inner.right + gui.px(3), y)):
        asked = OpenBestiary()
    for text in raid:
        y = gui.surface.blit(text, (inner.left, y)).bottom
    if kind := forecast_panel.draw_rows(gui, rows, place, y, clickable=has_button):
        asked = OpenBestiary(kind)
    strip = inner.move_to(top=y + height + gui.px(_STRIP_GAP))
    if night := night_strip.draw_night_strip(gui, nights, last, strip):
        asked = ConsiderNight(night.number)
    return place, asked


def _raid_texts(gui: Gui, world: World, last: int | None, beside_button: bool) -> list[pygame.Surface]:
    lines = forecast_panel.raid_lines(world)
    if world.phase == DAY and world.day == last and world.setting.raids:
        lines.insert(0, Line("This is the last night", Tone.GOLD))
    width = SIDE_WIDTH - 2 * PADDING
    return [
        gui.words(line.text, line.tone, bold=world.phase != DAY, width=width - _BUTTON * (beside_button and not row))
        for row, line in enumerate(lines)
    ]


def _bestiary_button(gui: Gui, key: str, corner: tuple[int, int]) -> bool:
    place = gui.rect(_BUTTON, _BUTTON - 1, topright=corner)
    tip = [Line(f"Bestiary ({key})"), Line("Every enemy, and how to meet it.", Tone.QUIET)]
    clicked = gui.button("Open the bestiary", place, "", tip=tip)
    gui.glyph("skull", 13, center=(place.centerx, place.centery - gui.px(1)))
    return clicked


def _draw_banner(gui: Gui, world: World, surveyed: World, panel: pygame.Rect) -> None:
    disc = gui.rect(38, 38, topleft=(panel.left + gui.px(8), panel.top + gui.px(8)))
    by_day = world.phase == DAY
    gui.plate(disc, _DAY_DISC if by_day else _NIGHT_DISC)
    gui.glyph("sun" if by_day else "moon", 27 if by_day else 22, 0xFFC93C if by_day else 0xEEF2FF, center=disc.center)
    left, right = disc.right + gui.px(8), panel.right - gui.px(PADDING)
    if world.rules.is_scored:
        box = gui.rect(66, 38, topright=(right + gui.px(2), disc.top))
        _draw_score(gui, surveyed, box)
        right = box.left - gui.px(3)
    title = f"{world.phase.capitalize()} {world.day}"
    gui.write(title, theme.CREAM, 19, bold=True, most=right - left, midleft=(left, disc.top + gui.px(10)))
    name = " ".join(world.level.name.split())
    gui.write(name, theme.BRASS, 12, bold=True, most=right - left, midleft=(left, disc.top + gui.px(30)))


def _draw_score(gui: Gui, world: World, box: pygame.Rect) -> None:
    gui.plate(box, theme.WELL_SKIN)
    gui.declare_input("Score", box)
    text = f"{score(world):,}"
    size = 17 if len(text) <= 6 else 12
    gui.write(text, Tone.GOLD, size, bold=True, most=box.width, center=(box.centerx, box.top + gui.px(13)))
    gui.write("Score", Tone.QUIET, 11, center=(box.centerx, box.bottom - gui.px(9)))
    if gui.is_hovered(box):
        gui.explain(box, score_lines(world))
