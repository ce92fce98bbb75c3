"""What the designer may set for a tool. The toolbar shows each, and changes it in place."""

from dataclasses import dataclass, field

SHAPES = {
    "Brush": "Covers what you drag over.",
    "Rectangle": "Drag from one corner to the other.",
    "Fill": "Covers all the like ground that is joined to the tile.",
}
_BRUSH_SIZES = (*range(1, 10), 11, 13, 16, 20, 25, 32, 48, 64)


@dataclass(eq=False)
class Number:
    name: str
    value: int
    low: int
    high: int
    about: str
    stride: int = 1


@dataclass(eq=False)
class OneOf:
    choices: dict[str, str]  # each with what it does
    value: str


@dataclass(eq=False)
class Colour:
    value: int | None  # None clears


Option = Number | OneOf | Colour


def brush_size(value: int, name: str = "Size") -> Number:
    return Number(name, value, 1, _BRUSH_SIZES[-1], "In tiles.")


def step_size(size: Number, larger: bool) -> None:
    """In longer strides as it grows."""
    if larger:
        size.value = min((each for each in _BRUSH_SIZES if each > size.value), default=size.value)
    else:
        size.value = max((each for each in _BRUSH_SIZES if each < size.value), default=size.value)


@dataclass(eq=False)
class Brush:
    size: Number
    shape: OneOf = field(default_factory=lambda: OneOf(SHAPES, "Brush"))
