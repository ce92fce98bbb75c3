"""Reading a level's decorations."""

from game.content.entries.placing import Placing
from game.content.looks import Look
from game.content.rule_values import read_colour_name
from game.content.things import MAX_DECORATIONS, Decoration
from game.content.toml.table import LARGEST, Table

MAX_TINTED = 500  # each is a copy of its model


def read_decorations(top: Table, placing: Placing) -> tuple[Decoration, ...]:
    """One that is wrong is reported, and left out."""
    decorations = []
    tinted: set[Look] = set()
    for table in top.tables("decorations", MAX_DECORATIONS):
        if (decoration := read_decoration(table, placing)) is None:
            continue
        if decoration.look.tint:
            tinted.add(decoration.look)
        if len(tinted) > MAX_TINTED:
            table.report("tint", f"the decorations have more than the limit of {MAX_TINTED} pairs of model and tint.")
            break
        decorations.append(decoration)
    return tuple(decorations)


def read_decoration(table: Table, placing: Placing) -> Decoration | None:
    problems = table.document.problems
    known_problems = len(problems)
    model = table.text("model", longest=100).strip().lower()
    if not model and len(problems) == known_problems:
        table.report("model", 'model must name a model, as in model = "pine".')
    at = placing.tile_on_map(table, "at")
    look = Look(model, read_colour_name(table, "tint"))
    turn = table.number("turn", 0, low=-LARGEST)
    scale = table.number("scale", 1, low=0.01, high=20)
    east, south = table.numbers("offset", 2, (0, 0)) or (0, 0)
    if max(abs(east), abs(south)) > 1:
        table.report("offset", "offset is in fractions of a tile, from -1 to 1. To move it further, change at.")
    sound = len(problems) == known_problems
    table.finish()
    return Decoration(look, at, turn, scale, (east, south), int(table.path[-1])) if at and sound else None
