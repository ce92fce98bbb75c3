"""The panels that tell: stock, goals, the coming raid and hints."""

from dataclasses import replace
from itertools import accumulate

import pygame

from game.base.lines import Line, Tone, counted
from game.content.looks import Look
from game.content.rules import TICKS_PER_SECOND
from game.content.scenario.conditions import Goal
from game.play import forecast_panel
from game.sim.systems import economy
from game.sim.systems.conditions import living, progress
from game.sim.systems.goals import given_goals, has_failed
from game.sim.world import World
from game.ui import theme
from game.ui.gui import SIDE_WIDTH, Gui
from game.words.goals import describe_goal

_STOCK_COLUMN = 104
_STOCK_ROW = 40
_PEOPLE_ROW = 16
_BELOW_AGENDA = 280  # for the day's buttons and the minimap


def draw_stock(gui: Gui, world: World) -> pygame.Rect:
    """In more rows, where one would reach the panels on the right."""
    forecast = economy.forecast(world)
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
    people = _people(world, forecast)
    footer = _PEOPLE_ROW if people else 0
    place = gui.rect(_STOCK_COLUMN * columns + 14, 12 + _STOCK_ROW * rows + footer, topleft=gui.inside.topleft)
    room = gui.panel(place)
    gui.write(people, Tone.QUIET, 12, most=room.width, bottomleft=(room.left, place.bottom - gui.px(4)))
    room.height -= gui.px(footer)
    for index, (icon, amount, note) in enumerate(cells):
        x = room.left + gui.px(_STOCK_COLUMN * (index % columns))
        y = room.centery + gui.px(_STOCK_ROW * (index // columns - (rows - 1) / 2))
        gui.surface.blit(gui.icon(icon, 30), gui.rect(30, 30, midleft=(x, y)))
        most = gui.px(_STOCK_COLUMN - 38)
        gui.write(str(amount), size=18, bold=True, most=most, midleft=(x + gui.px(35), y - gui.px(8)))
        gui.write(note.text, note.tone, 12, most=most, midleft=(x + gui.px(35), y + gui.px(11)))
    return place


def _people(world: World, forecast: economy.Forecast) -> str:
    """Where they all are. Nothing, under rules in which only workplaces and soldiers want them."""
    if not world.rules.town.mourning_days and not any(kind.crew for kind in world.rules.buildings.values()):
        return ""
    parts = [
        counted(sum(harvest.workers for harvest in forecast.harvests.values()), "worker"),
        f"{forecast.crew_members} in crews",
        counted(economy.soldiers(world), "soldier"),
        f"{forecast.idle} idle",
    ]
    absent = {"hungry": world.hungry, "mourned": len(world.mourned)}
    return "  ·  ".join(parts + [f"{count} {why}" for why, count in absent.items() if count])


def draw_agenda(gui: Gui, world: World) -> pygame.Rect:
    lines = [Line(f"{world.phase.capitalize()} {world.day}  ·  {' '.join(world.level.name.split())[:40]}")]
    raid_lines = forecast_panel.raid_lines(world)
    rows = forecast_panel.forecast_rows(gui, world)
    below = sum(row.height for row in rows)
    room = gui.inside.height - gui.px(_BELOW_AGENDA) - gui.measure(lines + raid_lines, SIDE_WIDTH - 20).height
    lines += _fitted(gui, goal_lines(world), room - below) + raid_lines
    place = gui.rect(SIDE_WIDTH, 0, topright=gui.inside.topright)
    place.height = gui.measure(lines, SIDE_WIDTH - 20).height + below
    forecast_panel.draw_rows(gui, rows, place, gui.card(lines, place, SIDE_WIDTH - 20))
    return place


def _fitted(gui: Gui, goals: list[Line], room: int) -> list[Line]:
    """Where there are too many, those that are settled go first."""
    heights = {line: gui.words(line.text, line.tone, width=SIDE_WIDTH - 20).height for line in goals}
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


def draw_hint(gui: Gui, text: str, bottom: int, button: pygame.Rect | None) -> bool:
    """Above the toolbar, with a ring round the button that it speaks of. Returns whether it was dismissed."""
    lines = [Line(text, Tone.GOLD)]
    width = min(700, max(gui.area.width / gui.scale - 2 * SIDE_WIDTH - 90, SIDE_WIDTH))
    place = gui.measure(lines, width).inflate(gui.px(28), 0).move_to(midbottom=(gui.area.centerx, bottom - gui.px(6)))
    gui.card(lines, place, width, solid=False)
    if button:
        pygame.draw.rect(gui.surface, theme.colour(Tone.GOLD), button.inflate(4, 4), gui.px(3), gui.px(9))
    return gui.button("Dismiss hint", gui.rect(24, 24, midright=(place.right - gui.px(6), place.centery)), "×")
