"""A level as the editor shows it, with the things that can't stand where they are. Each is made from the last."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from operator import is_
from typing import Any

import numpy as np

from game.base.problems import Problem
from game.content.draft import Draft
from game.content.entries.decorations import MAX_TINTED
from game.content.grids import read_terrain
from game.content.level import Level
from game.content.level_file import rules_of
from game.content.looks import Look
from game.content.rules import Rules
from game.content.toml.document import Document
from game.content.toml.table import Table
from game.editor.document.chunks import GRIDS, ChunkedText
from game.editor.document.entry_reading import EntryReader
from game.editor.document.listing import Difference, Entry, Listing
from game.editor.document.misplacement import JUDGED, ChangedCells, judged
from game.editor.document.scenario import LONG_LISTS, Scenario, entries_numbered
from game.editor.map_entries import PLACE_KEYS
from game.editor.toml_data import find, listed
from game.sim.entities import appended, rows_of
from game.sim.world import World
from game.terrain import Terrain


@dataclass(frozen=True, eq=False)
class Reading:
    """The numbers in its level's buildings, units and decorations may be out of date. The listings' never are."""

    text: ChunkedText
    draft: Draft  # for its rules and its place, and not for its text
    own_rules: Rules  # without what decorations and triggers add
    scenario: Scenario
    named: dict[str, list[Entry]]  # what the scenario was read with
    listings: Mapping[str, Listing]
    world: World

    @property
    def level(self) -> Level:
        return self.world.level

    def new_problems(self, earlier: "Reading") -> list[Problem]:
        """In the scenario, and in the entries that differ."""
        known = {problem.message for problem in earlier._problems_apart_from(self)}
        return [problem for problem in self._problems_apart_from(earlier) if problem.message not in known]

    def _problems_apart_from(self, other: "Reading") -> list[Problem]:
        numbers = {table: set(these) for table, these in self.scenario.needs(self.listings).items()}
        for table in (*LONG_LISTS, "raids"):
            listing = self.listings[table]
            shared = set(map(id, other.listings[table].entries)) if listing is not other.listings[table] else None
            own = [] if shared is None else [n for n, entry in enumerate(listing.entries) if id(entry) not in shared]
            numbers.setdefault(table, set()).update(own)
            for box in listing.rows[np.isin(listing.rows["number"], own)][["left", "top", "right", "bottom"]].tolist():
                for beside in ("buildings", "units"):
                    rows = self.listings[beside]
                    numbers[beside].update(rows.rows["number"][rows.within(*box)].tolist())
        if self.listings["buildings"] is not other.listings["buildings"]:
            numbers["buildings"].update(self._hearts())  # a level may have only one, however far apart they are
        del numbers["raids"]
        return self.scenario.problems(self.draft, self.level.terrain, entries_numbered(self.listings, numbers))

    def _hearts(self) -> list[int]:
        kinds = {name for name, kind in self.own_rules.buildings.items() if kind.heart}
        listing = self.listings["buildings"]
        numbered = zip(listing.rows["number"].tolist(), listing.shown.tolist(), strict=True)
        return [number for number, placed in numbered if placed and placed.kind in kinds]


def read(text: ChunkedText, draft: Draft, terrain: Terrain | None = None, last: Reading | None = None) -> Reading:
    """`terrain` is the text's, if that is known. Raises `InputError` where there is no land to show."""
    own_rules = _own_rules(text, draft, last)
    if terrain is None or terrain.grounds != own_rules.grounds:
        terrain = _terrain_of(text, draft, own_rules)
    if last and (last.own_rules is not own_rules or last.level.terrain.ground.shape != terrain.ground.shape):
        last = None
    if last and all(getattr(terrain, key) is getattr(last.level.terrain, key) for key in GRIDS):
        terrain = last.level.terrain
    reader = EntryReader(own_rules, terrain)
    before = last.listings if last else dict.fromkeys(PLACE_KEYS, Listing())
    changes = {key: before[key].following(listed(text.data, key), partial(reader.read, key)) for key in PLACE_KEYS}
    listings = {table: change.listing for table, change in changes.items()}
    scenario = Scenario.of(text.data, last.scenario if last else None)
    named = entries_numbered(listings, scenario.needs(listings))
    if last and scenario is last.scenario and _same_entries(named, last.named) and _same_place(draft, last.draft):
        level = last.level
    else:
        level = scenario.level(draft, terrain, named)
    if last and level.unlockable != last.level.unlockable:  # which changes its kinds
        return read(text, draft, terrain)
    level = _with_things(replace(level, terrain=terrain), last, changes)
    world = _world_of(level, last, changes)
    listings = judged(listings, _changed_cells(terrain, last, changes), terrain, own_rules)
    return Reading(text, draft, own_rules, scenario, named, listings, world)


def _own_rules(text: ChunkedText, draft: Draft, last: Reading | None) -> Rules:
    written = find(text.data, ("rules",))[1]
    if last and last.draft.rules is draft.rules and written is find(last.text.data, ("rules",))[1]:
        return last.own_rules
    return rules_of(Document("", {} if written is None else {"rules": written}, most_problems=math.inf), draft.rules)


def _terrain_of(text: ChunkedText, draft: Draft, rules: Rules) -> Terrain:
    grids = text.map_table()
    document = Document(draft.file, {} if grids is None else {"map": grids}, most_problems=math.inf)
    # Where there is none, the whole reader raises, and says on which lines the mistakes are.
    return read_terrain(Table(document).table("map"), rules.grounds) or replace(draft, text=text.joined()).level.terrain


def _same_entries(first: Mapping[str, list[Any]], second: Mapping[str, list[Any]]) -> bool:
    return all(len(first[key]) == len(second[key]) and all(map(is_, first[key], second[key])) for key in first)


def _same_place(first: Draft, second: Draft) -> bool:
    return (first.file, first.stem, first.place) == (second.file, second.stem, second.place)


def _with_things(level: Level, last: Reading | None, changes: Mapping[str, Difference]) -> Level:
    """Its rules are the last one's while they have every look that it needs, so that no art is made again."""
    shown: dict[str, Any] = {}
    for table in LONG_LISTS:
        listing = changes[table].listing
        unchanged = last and listing is last.listings[table]
        shown[table] = getattr(last.level, table) if last and unchanged else tuple(listing.shown[listing.rows["shown"]])
    decorations = changes["decorations"]
    needed = {each.look for each in decorations.listing.shown[decorations.come] if each} | {*level.rules.level_looks}
    rules = last.level.rules if last else level.rules
    if not needed.issubset(rules.level_looks):
        looks = _within_limit([*(each.look for each in shown["decorations"]), *level.rules.level_looks])
        rules = replace(rules, level_looks=tuple(looks))
        shown["decorations"] = tuple(each for each in shown["decorations"] if each.look in looks)
    return replace(level, rules=rules, **shown)


def _within_limit(looks: list[Look]) -> dict[Look, None]:
    distinct = dict.fromkeys(looks)
    too_many = set([look for look in distinct if look.tint][MAX_TINTED:])
    return {look: None for look in distinct if look not in too_many}


def _world_of(level: Level, last: Reading | None, changes: Mapping[str, Difference]) -> World:
    """It gives the new rows their ids."""
    old = last.world if last else World(level)
    new = World(level, next_id=old.next_id)
    gone, come = {}, {}
    for table in ("buildings", "units"):
        listing, gone_rows, come_rows = changes[table]
        gone[table] = last.listings[table].rows["id"][gone_rows].tolist() if last else []
        come[table] = come_rows[listing.rows["shown"][come_rows]]
        listing.rows["id"][come[table]] = new.next_id + np.arange(len(come[table]))
        placed = listing.shown[come[table]].tolist()
        if table == "buildings":
            new.buildings = {building.id: building for building in new.placed_buildings(placed)}
        elif placed:
            new.place_units(placed)
    buildings = old.buildings
    if gone["buildings"] or new.buildings:
        buildings = {**old.buildings, **new.buildings}
        for key in gone["buildings"]:
            buildings.pop(key, None)
    units = rows_of(old.units, ~np.isin(old.units["id"], gone["units"])) if gone["units"] else old.units
    world = old.edited(level, buildings, appended(units, new.units) if len(new.units) else units)
    world.damage |= new.damage
    for name, keys in new.names.items():
        world.names[name] = (*filter(world.exists, world.names.get(name, ())), *keys)
    return world


def _changed_cells(terrain: Terrain, last: Reading | None, changes: Mapping[str, Difference]) -> ChangedCells:
    changed = ChangedCells(terrain)
    for table in JUDGED:
        listing, gone, come = changes[table]
        changed.add_rows(listing.rows[come])
        if last:
            changed.add_rows(last.listings[table].rows[gone])
    if last and terrain is not last.level.terrain:
        y, x = np.divmod(terrain.changes_from(last.level.terrain).tiles, terrain.width)
        changed.add_tiles(x, y)
    return changed
