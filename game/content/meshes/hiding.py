"""Which of a model's pieces are shown."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from fnmatch import fnmatchcase

from game.content.meshes.source import Piece

_SLOT = re.compile(r"slot|socket", re.I)
_HAND = re.compile(r"hand", re.I)
_ARMS = re.compile(r"sword|axe|shield|bow|staff|wand|spear|knife|dagger|mace|hammer|gun|pistol|rifle", re.I)
_SHOOTS = re.compile(r"bow|staff|wand|gun|pistol|rifle", re.I)
_SPARE = re.compile(r"off_?hand", re.I)


def matches(pattern: str, names: Iterable[str]) -> bool:
    """Only * and ? are special, since names hold brackets."""
    return any(fnmatchcase(name.lower(), pattern.lower().replace("[", "[[]")) for name in names)


def shown_pieces(pieces: Sequence[Piece], hide: Collection[str], show: Collection[str], shoots: bool) -> list[Piece]:
    """A kit's character holds all its weapons at once, so each hand keeps only one, unless `show` names others."""
    asked_for = {piece for piece in pieces if any(matches(pattern, piece.names) for pattern in show)}
    hidden = {piece for piece in pieces if any(matches(pattern, piece.names) for pattern in hide)}
    hands = defaultdict[str, dict[str, list[Piece]]](lambda: defaultdict(list))
    for piece in pieces:
        if hand := _hand_holding(piece):
            hands[hand][piece.names[0]].append(piece)
    for items in hands.values():
        held = {piece for item in items.values() for piece in item}
        left = [name for name, item in items.items() if not hidden.issuperset(item) and not _SPARE.search(name)]
        kept = min(left, key=lambda name: (bool(_SHOOTS.search(name)) != shoots, "2h" in name.lower()), default="")
        if len(items) > 1:
            hidden |= held if held & asked_for else held - set(items.get(kept, ()))
    return [piece for piece in pieces if piece in asked_for or piece not in hidden]


def _hand_holding(piece: Piece) -> str:
    """Fingers hang from a hand too, so only a slot holds anything, and a mere hand only arms."""
    is_weapon = bool(piece.names and _ARMS.search(piece.names[0]))
    return next((name for name in piece.names[1:3] if _SLOT.search(name) or (is_weapon and _HAND.search(name))), "")
