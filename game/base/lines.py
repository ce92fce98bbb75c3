"""A line of text, and the tone in which it is shown."""

from dataclasses import dataclass
from enum import IntEnum


class Tone(IntEnum):
    """A meaning and its colour. Good is blue and bad also gets a cross, so nothing rests on red against green."""

    PLAIN = 0xFFFFFF
    QUIET = 0xB9C2D0
    GOOD = 0x8FD8FF
    GOLD = 0xFFD666
    WARNING = 0xFFAA55
    BAD = 0xFF5A50
    SHADOW = 0x14203A


@dataclass(frozen=True)
class Line:
    text: str
    tone: Tone = Tone.PLAIN


def counted(count: int, noun: str) -> str:
    """Such as "1 guard" or "3 guards"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def lines_of(text: str, tone: Tone = Tone.PLAIN) -> list[Line]:
    return [Line(line, tone) for line in text.split("\n")]
