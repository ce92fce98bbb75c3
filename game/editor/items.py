"""A thing with all its keys, and how it is moved, turned and mirrored."""

from dataclasses import replace
from typing import Any, NamedTuple

from game.content.looks import Look
from game.content.rules import Rules
from game.content.scenario.conditions import Area
from game.content.things import Decoration
from game.content.toml.document import Document
from game.content.toml.table import LARGEST, Table
from game.editor.map_entries import PLACE_KEYS, MapEntry
from game.editor.symmetry import Flip
from game.editor.toml_data import find
from game.terrain import Tile

DECORATION_STEP = 45  # degrees by which one is turned on its own


class Item(NamedTuple):
    thing: MapEntry
    keys: dict[str, Any]  # in lower case; the place, and a building's turn, are the thing's

    @classmethod
    def of(cls, thing: MapEntry, entries: list[dict[str, Any]]) -> "Item":
        """`entries` are those of its table."""
        written = find(entries[thing.entry], thing.part)[1]
        return cls(thing, {key.lower(): value for key, value in written.items()})

    def entry(self) -> dict[str, Any]:
        thing = self.thing
        entry = self.keys | {PLACE_KEYS[thing.table]: list(thing.at)}
        if thing.to:
            entry["to"] = list(thing.to)
        if thing.table == "buildings":
            entry["turn"] = thing.turn or None
        return {key: value for key, value in entry.items() if value is not None}

    def decoration(self) -> Decoration:
        """Without its tint. A value that is wrong reads as the usual one."""
        fields = Table(Document("", {key: value for key, value in self.keys.items() if value is not None}))
        turn = fields.number("turn", 0, low=-LARGEST)
        east, south = fields.numbers("offset", 2, (0, 0)) or (0, 0)
        scale = fields.number("scale", 1, low=0.01, high=20)
        return Decoration(Look(self.thing.kind), self.thing.at, 0 if turn == -LARGEST else turn, scale, (east, south))

    def moved(self, east: int, south: int) -> "Item":
        return Item(self.thing.moved(east, south), self.keys)

    def turned(self, rules: Rules, old: Area, new: Area) -> "Item":
        """With an area that turns a quarter from east to south."""

        def corner(at: Tile, size: Tile = (1, 1)) -> Tile:
            return new.left + old.bottom - at[1] - size[1] + 1, new.top + at[0] - old.left

        thing = self.thing
        turn = (thing.turn + 1) % 4 if _has_front(thing, rules) else thing.turn
        at, to = corner(thing.at, thing.size), thing.to and corner(thing.to)
        item = Item(replace(thing, at=at, to=to, turn=turn, size=(thing.size[1], thing.size[0])), self.keys)
        if thing.table != "decorations":
            return item
        was = self.decoration()
        return item._posed(was, was.turn + 90, (-was.offset[1], was.offset[0]))

    def turned_in_place(self) -> "Item":
        """For one of a single tile."""
        if self.thing.table == "decorations":
            was = self.decoration()
            return self._posed(was, was.turn + DECORATION_STEP, was.offset)
        turn = (self.thing.turn + 1) % 4 if self.thing.table == "buildings" else self.thing.turn
        return Item(replace(self.thing, turn=turn), self.keys)

    def mirrored(self, rules: Rules, flip: Flip) -> "Item":
        """A model can't be mirrored, so its front, which is to the south at turn 0, faces the mirrored way."""
        thing = self.thing
        sign = -1 if flip.across != flip.down else 1
        turn = (sign * thing.turn + 2 * flip.down) % 4 if _has_front(thing, rules) else thing.turn
        at, to = flip.corner(thing.at, thing.size), thing.to and flip.corner(thing.to)
        item = Item(replace(thing, at=at, to=to, turn=turn), self.keys)
        if thing.table != "decorations":
            return item
        was = self.decoration()
        east, south = was.offset
        offset = -east if flip.across else east, -south if flip.down else south
        return item._posed(was, sign * was.turn + 180 * flip.down, offset)

    def _posed(self, was: Decoration, turn: float, offset: tuple[float, float]) -> "Item":
        keys = self.keys.copy()
        if turn % 360 != was.turn % 360:
            keys["turn"] = _tidy(turn % 360) or None
        if offset != was.offset:
            keys["offset"] = [_tidy(part) for part in offset]
        return Item(self.thing, keys)


def _has_front(thing: MapEntry, rules: Rules) -> bool:
    """A piece of wall or road takes its look from its neighbours."""
    kind = thing.building(rules)
    return kind is not None and not kind.dragged


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else round(number, 6)


def extent(thing: MapEntry) -> Area:
    """Its footprint, or all of a goal's area."""
    x, y = thing.at
    return Area.between(thing.at, thing.to or (x + thing.size[0] - 1, y + thing.size[1] - 1))
