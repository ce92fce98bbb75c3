"""The panels that tell: the stock, and hints."""

from dataclasses import replace
from functools import partial

import pygame

from game.base.lines import Line, Tone, capitalised
from game.content.looks import Look
from game.sim.systems import economy
from game.sim.world import World
from game.ui import theme
from game.ui.gui import SIDE_WIDTH, Gui

_STOCK_COLUMN = 104
_STOCK_ROW = 38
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
    for index, shown in enumerate(cells):
        x = room.left + gui.px(_STOCK_COLUMN * (index % columns))
        y = room.centery + gui.px(_STOCK_ROW * (index // columns - (rows - 1) / 2))
        cell = gui.rect(_STOCK_COLUMN, _STOCK_ROW, midleft=(x - gui.px(4), y))
        gui.paint_kept(cell.inflate(-gui.px(2), 0).move(gui.px(2), 0), shown, partial(_paint_stock, gui, x, y, *shown))
        if gui.is_hovered(cell):
            names = list(world.rules.resources)
            tip = _resource_tip(world, forecast, names[index]) if index < len(names) else _people_tip(world, forecast)
            gui.explain(cell, tip)
    return place


def _paint_stock(gui: Gui, x: int, y: int, icon: Look | str, amount: int, note: Line) -> None:
    gui.surface.blit(gui.icon(icon, 28), gui.rect(28, 28, midleft=(x, y)))
    most = gui.px(_STOCK_COLUMN - 34)
    gui.write(str(amount), theme.CREAM, 17, bold=True, most=most, midleft=(x + gui.px(32), y - gui.px(8)))
    gui.write(note.text, note.tone, 12, most=most, midleft=(x + gui.px(32), y + gui.px(10)))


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


def draw_hint(gui: Gui, text: str, bottom: int) -> bool:
    """Above the toolbar. Returns whether it was dismissed."""
    lines = [Line(text, Tone.GOLD)]
    width = min(700, max(gui.area.width / gui.scale - 2 * SIDE_WIDTH - 90, SIDE_WIDTH))
    place = gui.measure(lines, width).inflate(gui.px(28), 0).move_to(midbottom=(gui.area.centerx, bottom - gui.px(6)))
    gui.card(lines, place, width, skin=_HINT_SKIN)
    return gui.button("Dismiss hint", gui.rect(24, 24, midright=(place.right - gui.px(6), place.centery)), sign="close")
