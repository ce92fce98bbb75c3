"""The panels that tell: stock, goals, the coming raid and hints."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import pygame

from game.base.lines import Line, Tone, capitalised
from game.content.looks import Look
from game.content.rules import TICKS_PER_SECOND
from game.content.scenario.conditions import Goal
from game.play import forecast_panel
from game.sim.systems import economy
from game.sim.systems.conditions import living, progress
from game.sim.systems.goals import given_goals, has_failed
from game.sim.world import DAY, World
from game.ui import theme
from game.ui.gui import PADDING, SIDE_WIDTH, Gui
from game.words.goals import describe_goal

_STOCK_COLUMN = 104
_STOCK_ROW = 38
_BANNER = 50
_GOAL_GAP = 4
_DAY_DISC = theme.Skin(0x6DB8F0, 0xBFE3F5, theme.BRASS, 100, 2, shine=-0.2)
_NIGHT_DISC = replace(_DAY_DISC, top=0x0E1436, bottom=0x2C3C7C, edge=0xA9B8E0)
_HINT_SKIN = replace(theme.LABEL_SKIN, edge=Tone.GOLD)


def draw_stock(gui: Gui, world: World, surveyed: World | None = None) -> pygame.Rect:
    """At the top, between the side panels, in as many rows as that takes."""
    forecast = economy.forecast(surveyed or world)
    cells: list[tuple[Look | str, int, Line]] = []
    for name, resource in world.rules.resources.items():
        change = forecast.change(name)
        tone = Tone.WARNING if world.stock[name] + change < 0 else Tone.QUIET
        cells.append((resource.look, world.stock[name], Line(f"{change:+} {resource.label}", tone)))
    mood = Line(f"{world.hungry} hungry", Tone.WARNING) if world.hungry else Line(f"{forecast.idle} idle", Tone.QUIET)
    worker = next((kind.look for kind in world.rules.unit_kinds if kind.worker), Look("villager"))
    cells.append((worker, economy.population(world), mood))
    columns = min(max(int(gui.inside.width / gui.scale - 2 * SIDE_WIDTH - 26) // _STOCK_COLUMN, 4), len(cells))
    rows = -(-len(cells) // columns)
    place = gui.rect(_STOCK_COLUMN * columns + 10, 10 + _STOCK_ROW * rows, midtop=gui.inside.midtop)
    room = gui.panel(place)
    for index, (icon, amount, note) in enumerate(cells):
        x = room.left + gui.px(_STOCK_COLUMN * (index % columns))
        y = room.centery + gui.px(_STOCK_ROW * (index // columns - (rows - 1) / 2))
        gui.surface.blit(gui.icon(icon, 28), gui.rect(28, 28, midleft=(x, y)))
        most = gui.px(_STOCK_COLUMN - 34)
        gui.write(str(amount), theme.CREAM, 17, bold=True, most=most, midleft=(x + gui.px(32), y - gui.px(8)))
        gui.write(note.text, note.tone, 12, most=most, midleft=(x + gui.px(32), y + gui.px(10)))
        if gui.is_hovered(cell := gui.rect(_STOCK_COLUMN, _STOCK_ROW, midleft=(x - gui.px(4), y))):
            names = list(world.rules.resources)
            tip = _resource_tip(world, forecast, names[index]) if index < len(names) else _people_tip(world, forecast)
            gui.explain(cell, tip)
    return place


def _resource_tip(world: World, forecast: economy.Forecast, name: str) -> list[Line]:
    costs = {"Meals": forecast.meals if name == forecast.eats else 0, "Upkeep": forecast.upkeep.get(name, 0)}
    return [
        Line(capitalised(world.rules.resources[name].label)),
        Line(f"Comes in at dawn: {forecast.income[name]}", Tone.GOOD),
        *(Line(f"{what}: {amount}", Tone.WARNING) for what, amount in costs.items() if amount),
    ]


def _people_tip(world: World, forecast: economy.Forecast) -> list[Line]:
    """Where they all are."""
    counts = {
        "Workers": forecast.jobs.total(),
        "In crews": forecast.crew_members,
        "Soldiers": economy.soldiers(world),
        "Idle": forecast.idle,
        "Hungry": world.hungry,
        "Mourned": len(world.mourned),
    }
    return [Line("People"), *(Line(f"{who}: {count}") for who, count in counts.items() if count)]


def draw_agenda(gui: Gui, world: World, room: pygame.Rect, surveyed: World | None = None) -> pygame.Rect:
    """The day, the goals and tonight's raid, at the top of `room`."""
    width = SIDE_WIDTH - 2 * PADDING
    by_night = world.phase != DAY
    raid = [gui.words(line.text, line.tone, bold=by_night, width=width) for line in forecast_panel.raid_lines(world)]
    place = gui.rect(SIDE_WIDTH, _BANNER + 13, topright=room.topright)
    place.height += sum(text.height for text in raid)
    goals = goal_lines(world)
    height = room.height - place.height - gui.px(23 * min(len(goals), 3))
    rows = forecast_panel.forecast_rows(gui, world, height, surveyed or world)
    place.height += sum(row.height for row in rows)
    texts = [gui.words(line.text, line.tone, width=width) for line in _fitted(gui, goals, room.height - place.height)]
    place.height += sum(text.height + gui.px(_GOAL_GAP) for text in texts)
    inner = gui.panel(place)
    _draw_banner(gui, world, place)
    y = place.top + gui.px(_BANNER)
    for text in texts:
        y = gui.surface.blit(text, (inner.left, y)).bottom + gui.px(_GOAL_GAP)
    gui.rule(inner.left, inner.right, y + gui.px(1))
    y += gui.px(5)
    for text in raid:
        y = gui.surface.blit(text, (inner.left, y)).bottom
    forecast_panel.draw_rows(gui, rows, place, y)
    return place


def _draw_banner(gui: Gui, world: World, panel: pygame.Rect) -> None:
    disc = gui.rect(38, 38, topleft=(panel.left + gui.px(8), panel.top + gui.px(8)))
    by_day = world.phase == DAY
    gui.plate(disc, _DAY_DISC if by_day else _NIGHT_DISC)
    gui.glyph("sun" if by_day else "moon", 27 if by_day else 22, 0xFFC93C if by_day else 0xEEF2FF, center=disc.center)
    left = disc.right + gui.px(8)
    most = panel.right - left - gui.px(PADDING)
    title = f"{world.phase.capitalize()} {world.day}"
    gui.write(title, theme.CREAM, 19, bold=True, most=most, midleft=(left, disc.top + gui.px(10)))
    name = " ".join(world.level.name.split())
    gui.write(name, theme.BRASS, 12, bold=True, most=most, midleft=(left, disc.top + gui.px(30)))


def _fitted(gui: Gui, goals: list[Line], room: int) -> list[Line]:
    """Where there are too many, those that are settled go first."""
    heights = {
        line: gui.words(line.text, line.tone, width=SIDE_WIDTH - 2 * PADDING).height + gui.px(_GOAL_GAP)
        for line in goals
    }
    if sum(map(heights.__getitem__, goals)) <= room:
        return goals
    goals = sorted(goals, key=lambda line: (line.tone is not Tone.GOLD, line.tone is not Tone.PLAIN))
    count = max(sum(total <= room - gui.px(20) for total in accumulate(map(heights.__getitem__, goals))), 1)
    return goals[:count] + ([Line(f"and {len(goals) - count} more", Tone.QUIET)] if goals[count:] else [])


def goal_lines(world: World) -> list[Line]:
    lines = []
    for number, goal in given_goals(world):
        text = describe_goal(goal, world.level).rstrip(".") + (" (optional)" if goal.optional else "")
        if number in world.goals_met:
            lines.append(Line(f"{text}: done", Tone.GOOD))
        elif has_failed(world, number):
            lines.append(Line(f"{text}: failed", Tone.QUIET))
        else:
            lines.append(Line(text + _count(world, goal), Tone.PLAIN if goal.optional else Tone.GOLD))
    return lines


def _count(world: World, goal: Goal) -> str:
    done = max(progress(world, goal), 0)
    group = living(world, goal.who) if goal.kind in ("escort", "protect") else 0
    if goal.kind == "escort" and group > 1:
        return f": {progress(world, replace(goal, kind='enter'))}/{group} there"
    if goal.kind == "protect":
        return f": {group} left" if max(group, goal.amount) > 1 else ""
    if goal.kind == "time":
        return f": {-((done - goal.amount) // TICKS_PER_SECOND)} s left"
    return f": {done}/{goal.amount}" if goal.amount > 1 and goal.kind not in ("day", "night") else ""


def draw_hint(gui: Gui, text: str, bottom: int, buttons: Sequence[pygame.Rect]) -> bool:
    """Above the toolbar, with a ring round each button that it speaks of. Returns whether it was dismissed."""
    lines = [Line(text, Tone.GOLD)]
    width = min(700, max(gui.area.width / gui.scale - 2 * SIDE_WIDTH - 90, SIDE_WIDTH))
    place = gui.measure(lines, width).inflate(gui.px(28), 0).move_to(midbottom=(gui.area.centerx, bottom - gui.px(6)))
    gui.card(lines, place, width, skin=_HINT_SKIN)
    for button in buttons:
        pygame.draw.rect(gui.surface, theme.colour(Tone.GOLD), button.inflate(4, 4), gui.px(3), gui.px(9))
    return gui.button("Dismiss hint", gui.rect(24, 24, midright=(place.right - gui.px(6), place.centery)), sign="close")
