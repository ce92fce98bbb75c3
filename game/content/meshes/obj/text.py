"""The lines of an OBJ or MTL file."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from game.base.problems import InputError, Problem, quoted
from game.content.meshes.file_limits import LINES, MAX_COORDINATE, Tally

_LONGEST_LINE = 100_000
_COMMENT_AFTER_NAME = re.compile(r"\s#(\s|$)")  # 3ds Max names its materials like "Material #25"


class Text:
    def __init__(self, path: Path, data: bytes, tally: Tally) -> None:
        self.path = path
        # These formats have no set encoding, and only comments and names go beyond ASCII.
        text = data.decode(json.detect_encoding(data), "replace").replace("\r\n", "\n").replace("\r", "\n")
        tally.add(LINES, text.count("\n"))
        self.lines = text.split("\n")
        if "\\\n" in text or "\\ \n" in text:
            self._join_continued()
        if len(longest := max(self.lines, key=len)) > _LONGEST_LINE:
            raise self.error(self.lines.index(longest), f"this line is longer than the limit of {_LONGEST_LINE:,}.")

    def error(self, row: int, message: str) -> InputError:
        return InputError(Problem(str(self.path), message, row + 1))

    def words(self, row: int) -> list[str]:
        """With the keyword first."""
        return self.lines[row].partition("#")[0].split()

    def name(self, row: int) -> str:
        """All that follows the keyword, with single spaces."""
        return " ".join(self.rest(row).split())

    def rest(self, row: int) -> str:
        return "".join(_COMMENT_AFTER_NAME.split(self.lines[row], 1)[0].split(None, 1)[1:]).strip()

    def numbers(self, row: int, words: Sequence[str]) -> list[float]:
        numbers = []
        for word in words:
            try:
                numbers.append(float(word))
            except ValueError as error:
                advice = " Write decimals with a point, and only spaces between numbers." if "," in word else ""
                raise self.error(row, f"{quoted(word)} is not a number.{advice}") from error
            if not abs(numbers[-1]) <= MAX_COORDINATE:
                raise self.error(row, f"{quoted(word)} is too large, or not a number.")
        return numbers

    def _join_continued(self) -> None:
        """The lines that are taken up are left empty, so the rest keep their numbers."""
        parts: list[str] = []
        for row, line in enumerate(self.lines):
            if "\\" in line and line.rstrip().endswith("\\") and "#" not in line and row + 1 < len(self.lines):
                parts.append(line.rstrip()[:-1])
            elif parts:
                self.lines[row - len(parts) : row + 1] = [" ".join([*parts, line]), *[""] * len(parts)]
                parts = []
