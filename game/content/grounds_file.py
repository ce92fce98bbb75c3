"""Reading the [grounds] of the rules."""

from collections.abc import Collection

from game.base.problems import quoted
from game.content.rule_values import read_colour_name, read_label, read_names
from game.content.toml.table import Table
from game.terrain import MAX_HEIGHT, Ground, GroundKind

MAX_GROUNDS = 64
_MOST_SCENERY = 16


def read_grounds(table: Table, resources: Collection[str], buildings: Collection[str]) -> tuple[GroundKind, ...]:
    names = read_names(table, "symbol", MAX_GROUNDS)
    if names[: len(Ground)] != [ground.name.lower() for ground in Ground]:
        table.report("grass", f"the grounds must begin with {', '.join(ground.name.lower() for ground in Ground)}.")
        table.document.raise_problems()
    grounds = tuple(_ground(name, table.table(name), resources, buildings) for name in names)
    owners: dict[str, str] = {}
    for ground in grounds:
        if ground.symbol and (owner := owners.setdefault(ground.symbol, ground.name)) != ground.name:
            table.table(ground.name).report("symbol", f"{quoted(ground.symbol)} already means {owner}. Choose another.")
    return grounds


def _ground(name: str, table: Table, resources: Collection[str], buildings: Collection[str]) -> GroundKind:
    water = table.flag("water")
    solid = table.flag("solid", True)
    ground = GroundKind(
        name=name,
        symbol=_symbol(table),
        label=read_label(table, "label", name.replace("_", " ")),
        walkable=table.flag("walkable", solid and not water),
        water=water,
        solid=solid,
        colour=read_colour_name(table, "colour", "earth"),
        pace=table.integer("pace_percent", 100, low=25, high=250),
        only_for=_only_for(table, buildings),
        gives=table.choices("gives", resources),
        cover=table.integer("cover", 0, high=MAX_HEIGHT),
        dry_colour=read_colour_name(table, "dry_colour"),
        lush_colour=read_colour_name(table, "lush_colour"),
        deep_colour=read_colour_name(table, "deep_colour"),
        scenery=tuple(map(str.lower, table.texts("scenery", _MOST_SCENERY))),
        scenery_percent=table.integer("scenery_percent", 100, high=100),
        scenery_tint=read_colour_name(table, "scenery_tint"),
        icon=table.text("icon", "").lower(),
    )
    if not solid and (ground.walkable or water):
        table.report("solid", "a ground that isn't solid is a hole, so it can be neither walkable nor water.")
    table.finish()
    return ground


def _symbol(table: Table) -> str:
    symbol = table.text("symbol")
    if isinstance(table.raw("symbol", 0), str) and (len(symbol) != 1 or not symbol.isprintable() or symbol in " '\"\\"):
        table.report("symbol", f"symbol must be one character, and no space, quote or backslash, not {quoted(symbol)}.")
        return ""
    return symbol


def _only_for(table: Table, buildings: Collection[str]) -> tuple[str, ...] | None:
    if isinstance(table.raw("buildable", True), list):
        return table.choices("buildable", buildings)
    return None if table.flag("buildable", True) else ()
