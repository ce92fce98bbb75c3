"""Adding things to the level."""

from collections import defaultdict
from collections.abc import Sequence

from game.editor.change import Change
from game.editor.items import Item
from game.editor.placement import Fit
from game.editor.state import EditorState
from game.terrain import Terrain


def add(state: EditorState, new: Sequence[tuple[Item, Fit]], terrain: Terrain | None = None) -> bool:
    """As one undo, and they are then selected. If it can't be done, it says why and returns False."""
    added = defaultdict(list)
    for item, _ in new:
        added[item.thing.table].append(item.entry())
    if not state.apply(Change(terrain, added=added, removed={old.path for _, fit in new for old in fit.replaces})):
        return False
    ends = {table: len(state.entries(table)) for table in added}
    state.selected = frozenset(
        (table, number) for table, end in ends.items() for number in range(end - len(added[table]), end)
    )
    return True
