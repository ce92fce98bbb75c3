"""Making a copied clip suit the level that it is pasted into, by the names of grounds, kinds and models."""

from collections import Counter
from dataclasses import replace

import numpy as np

from game.base.lines import capitalised
from game.editor.items import Item
from game.editor.placement import Placement
from game.editor.selection.clip import Clip
from game.editor.state import EditorState
from game.terrain import GroundKind, Terrain

_MOST_NAMED = 6


def adapted(state: EditorState, clip: Clip) -> tuple[Clip | None, list[str]]:
    """None if nothing is left of it. The sentences say what was changed or left out."""
    lacking: Counter[str] = Counter()
    notes = []
    items = []
    placement = Placement(state)
    for item in filter(None, (_known(state, item, lacking) for item in clip.items)):
        if (kind := item.thing.building(state.rules)) and (surplus := placement.why_no_more(kind)):
            notes.append(f"Left out the {kind.label}. {surplus}")
        else:
            items.append(item)
    if lacking:
        named = [name + f" ×{count}" * (count > 1) for name, count in lacking.most_common(_MOST_NAMED)]
        more = f" and {len(lacking) - len(named)} more" * (len(lacking) > len(named))
        notes.append(f"Left out what this level's pack lacks: {', '.join(named)}{more}.")
    if clip.land:
        return Clip(clip.area, items, _with_grounds(clip.land, state.terrain.grounds, notes)), notes
    return Clip.around(items) if items else None, notes


def _known(state: EditorState, item: Item, lacking: Counter[str]) -> Item | None:
    """As much of it as the level has."""
    thing = item.thing
    rules = state.rules
    if kind := thing.building(rules):
        return Item(replace(thing, size=kind.turned_size(thing.turn)), item.keys)
    if thing.table == "raids" and isinstance(raiders := item.keys.get("units"), dict) and raiders:
        known = {name: count for name, count in raiders.items() if name.lower() in rules.units}
        lacking.update(name for name in raiders if name not in known)
        return Item(thing, item.keys | {"units": known}) if known else None
    modelled = thing.table == "decorations" and state.art.has_model(thing.kind)
    if modelled or thing.unit(rules) or thing.table in ("raids", "goals"):
        return item
    lacking[thing.kind] += 1
    return None


def _with_grounds(land: Terrain, grounds: tuple[GroundKind, ...], notes: list[str]) -> Terrain:
    """One that is lacking becomes the first that is most like it."""
    numbers = np.zeros(len(land.grounds), np.uint8)
    for number in np.flatnonzero(np.bincount(land.ground.ravel())):
        old = land.grounds[number]
        likeness = [
            (new.name == old.name, new.solid == old.solid, new.walkable == old.walkable, new.water == old.water)
            for new in grounds
        ]
        numbers[number] = chosen = likeness.index(max(likeness))
        if grounds[chosen].name != old.name:
            notes.append(f"{capitalised(old.label)} becomes {grounds[chosen].label}, since this level has none.")
    return Terrain(numbers[land.ground], land.heights, grounds, land.colours)
