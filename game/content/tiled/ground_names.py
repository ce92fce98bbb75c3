"""Which of the rules' grounds the names in a map mean."""

from collections.abc import Iterator

import numpy as np

from game.content.tiled.marks import words_of
from game.terrain import Ground, GroundKind

_OTHER_WORDS = {
    **dict.fromkeys(("sea", "ocean", "river", "lake"), Ground.WATER),
    **dict.fromkeys(("tree", "woods"), Ground.FOREST),
    "beach": Ground.SAND,
    "mountain": Ground.ROCK,
}


class GroundNames:
    """A ground is its number among `kinds`. The arrays are indexed by it."""

    def __init__(self, kinds: tuple[GroundKind, ...]) -> None:
        self.kinds = kinds
        self.numbers = {kind.name: number for number, kind in enumerate(kinds)}
        self.walkable = np.array([kind.walkable for kind in kinds])
        self.solid = np.array([kind.solid for kind in kinds])
        self.closed = self.solid & ~self.walkable
        dry = (number for number in (Ground.ROCK, *range(len(kinds))) if not kinds[number].water)
        self.obstacle = int(next(filter(self.is_closed, dry), Ground.VOID))  # what blocked ground becomes
        self._phrases: dict[tuple[str, ...], int] = {}
        for number, kind in enumerate(kinds):
            self._phrases.setdefault(tuple(words_of(kind.name)), number)
        for word, number in _OTHER_WORDS.items():
            self._phrases.setdefault((word,), number)
        self._longest = max(map(len, self._phrases))

    def is_closed(self, ground: int | None) -> bool:
        return ground is not None and bool(self.closed[ground])

    def exactly(self, text: object) -> int | None:
        return self.numbers.get(str(text).strip().lower())

    def named(self, *texts: object) -> int | None:
        """By the first text that names exactly one, so "grass and water" names none."""
        for text in texts:
            exact = self.exactly(text)
            found = set(self._among(words_of(text))) if exact is None else {exact}
            if len(found) == 1:
                return found.pop()
        return None

    def _among(self, words: list[str]) -> Iterator[int]:
        """The longest name comes first, so "snowy forest" doesn't name forest too."""
        start = 0
        while start < len(words):
            phrases = (words[start : start + length] for length in range(self._longest, 0, -1))
            spellings = ((*first, word) for *first, last in phrases for word in (last, last.removesuffix("s")))
            phrase = next((spelling for spelling in spellings if spelling in self._phrases), None)
            if phrase:
                yield self._phrases[phrase]
            start += len(phrase) if phrase else 1
