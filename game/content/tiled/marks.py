"""What the names, classes and properties in a map say about walking. Tiled has no words of its own for it."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from game.base.problems import quoted
from game.content.tiled.model import Properties


def _meaning(sense: str, words: str) -> dict[str, str]:
    return dict.fromkeys(words.split(), sense)


_PLAIN = (
    _meaning("collision", "collision collide collider collidable collideable colliding blocked blocking")
    | _meaning("solid", "solid")
    | _meaning("obstacle", "obstacle obstruction impassible blocker")
    | _meaning("walkable", "walkable passable traversable navigable")
)
_PLAIN_IN_A_PROPERTY = _PLAIN | _meaning("obstacle", "block wall barrier") | _meaning("walkable", "walk pass")
_SUGGESTIVE = _meaning("obstacle", "wall fence barrier block cliff boundary bound hitbox physics meta") | (
    _meaning("walkable", "navigation nav navmesh pathfinding pathing walk passability walkability")
)
_SPELLINGS = [*_PLAIN, "navigation", "kollision"]
_NEGATIONS = ("not", "non", "no", "un", "im", "without", "cannot", "ignore", "disable")
_CLASS_KEYS = ("type", "class", "kind")  # properties that stand in for a class
_OVERHEAD = {"above", "over", "overlay", "overhead", "canopy", "top", "roof", "foreground", "shadow", "shade"}
_CLASS_DEPTH = 4  # to which the members of class properties are read
_FILLERS = {"is", "has", "can", "ge", "tile", "layer", "object", "area", "movement", "player", "enabled"}
_TRUTHS = dict.fromkeys(("true", "yes", "on", "1", "1.0"), True) | dict.fromkeys(
    ("false", "no", "off", "0", "0.0"), False
)


@dataclass(frozen=True)
class Mark:
    """`blocks` is None unless it is plainly said. A `doubt` is what only suggests it, in words for a warning."""

    blocks: bool | None = None
    sense: str = ""  # of the word that says it: "collision", "solid", "obstacle" or "walkable"
    doubt: str = ""


_UNMARKED = Mark()


def lowered(properties: Properties) -> Properties:
    return {key.strip().lower(): value for key, value in properties.items()}


def words_of(text: object) -> list[str]:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", str(text)))
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unaccented).lower())


def is_overhead(name: str) -> bool:
    """Whether it suggests a picture that one walks beneath."""
    return any(_singular(word) in _OVERHEAD for word in words_of(name))


def read_mark(name: str, class_name: str, properties: Properties) -> Mark:
    if not (name or class_name or properties):
        return _UNMARKED
    marks = [_name_mark("name", name), _name_mark("class", class_name), *_property_marks(properties)]
    return min(marks, key=_rank)


def nearest_mark(marks: Iterable[Mark]) -> Mark:
    """Of a thing's own mark and those that it inherits: the first plain one, or else the first doubt."""
    return min(marks, key=lambda mark: (mark.blocks is None, not mark.doubt))


def _rank(mark: Mark) -> tuple[bool, ...]:
    """Where marks on one thing disagree, it blocks."""
    return not mark.blocks, mark.blocks is None, not mark.sense, mark.sense not in ("collision", "walkable")


def _property_marks(properties: Properties, depth: int = 0) -> Iterable[Mark]:
    for key, value in properties.items():
        sense, blocks, plain = _read_words(key, True)
        truth = _TRUTHS.get(str(value).strip().lower()) if sense and not isinstance(value, dict | list) else None
        if isinstance(value, dict) and depth < _CLASS_DEPTH:
            yield from _property_marks(value, depth + 1)
        if isinstance(value, str) and key.strip().lower() in _CLASS_KEYS:
            yield _name_mark(key.strip().lower(), value)
        elif plain and truth is not None:
            yield Mark(blocks == truth, sense)
        elif sense and not (blocks and truth is False):
            yield Mark(None, sense, f"the property {quoted(key)}")


def _name_mark(what: str, text: str) -> Mark:
    sense, blocks, plain = _read_words(text, False)
    # A layer called "walkable" may as well mean that nothing else is.
    if plain and (blocks or sense != "walkable"):
        return Mark(blocks, sense)
    return Mark(None, sense, f"the {what} {quoted(text)}") if sense else Mark()


@lru_cache(maxsize=4096)
def _read_words(text: str, is_property: bool) -> tuple[str, bool, bool]:
    """Their sense if any, whether they mean blocking, and whether they say so plainly."""
    known = _PLAIN_IN_A_PROPERTY if is_property else _PLAIN
    words = [_singular(part) for word in words_of(text[:200]) for part in _unprefixed(word)]
    words = [word for word in words if not {word, f"{word}s"} & _FILLERS]
    others = [word for word in words if word not in known and word not in _NEGATIONS]
    for place, word in enumerate(words):
        if word in known:
            negated = place > 0 and words[place - 1] in _NEGATIONS
            # "Tree collisions" is plain, but "solid colour" and the property "collision_sound" are not.
            plain = not others or (known[word] == "collision" and not is_property)
            return known[word], (known[word] == "walkable") == negated, plain
    for word in words:
        alike = [spelling for spelling in _SPELLINGS if spelling[0] == word[:1] and len(word) > 4]
        meant = next(iter(difflib.get_close_matches(word, alike, 1, 0.82)), word)
        if sense := _SUGGESTIVE.get(meant) or _SUGGESTIVE.get(f"{meant}s") or _PLAIN.get(meant.replace("koll", "coll")):
            return sense, sense != "walkable", False
    for pair in pairwise(words):  # as in "HitBoxes"
        if sense := _SUGGESTIVE.get("".join(pair)):
            return sense, sense != "walkable", False
    return "", False, False


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return re.sub("(?<=x)es$|(?<=[cs]h)es$|(?<!s)s$", "", word)


def _unprefixed(word: str) -> tuple[str, ...]:
    """Splits "unwalkable" and "issolid" in two."""
    for prefix in (*_NEGATIONS, "is", "can"):
        if word.startswith(prefix) and _singular(word.removeprefix(prefix)) in _PLAIN_IN_A_PROPERTY:
            return prefix, word.removeprefix(prefix)
    return (word,)
