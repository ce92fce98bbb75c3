"""The tiles by which an exported map's objects show what they are."""

from dataclasses import dataclass
from typing import Any

from game.content.level import Level
from game.content.looks import Look
from game.content.rules import Rules
from game.terrain import Tile

_MOST_DECORATIONS = 256  # looks; any more are plain rectangles


@dataclass(frozen=True)
class Token:
    kind: str  # its class in Tiled
    look: Look
    footprint: Tile = (1, 1)
    turn: int = 0
    decorates: bool = False

    @property
    def span(self) -> int:
        """Its picture's width in cells. The south corner of its footprint is the middle of the bottom edge."""
        return max(self.footprint)

    @property
    def keys(self) -> dict[str, Any]:
        """What an object that is made from it in Tiled starts with."""
        keys = {"model": self.look.model, "tint": self.look.tint} if self.decorates else {}
        return {key: value for key, value in (keys | {"turn": self.turn}).items() if value}


RAID_TOKEN = Token("raid", Look("raid_banner"))


def decoration_token(look: Look) -> Token:
    return Token("decoration", look, decorates=True)


def building_token(rules: Rules, name: str, turn: int) -> Token:
    kind = rules.buildings[name]
    return Token(name, kind.look, kind.turned_size(turn), turn)


def token_sheets(level: Level) -> dict[int, list[Token]]:
    """By their span. Every kind has one, so that more can be placed in Tiled."""
    rules = level.rules
    tokens = [building_token(rules, name, 0) for name in rules.buildings]
    tokens += [building_token(rules, placed.kind, placed.turn) for placed in level.buildings]
    tokens += [Token(name, kind.look) for name, kind in rules.units.items()]
    decorations = list(dict.fromkeys(each.look for each in level.decorations))
    others = [RAID_TOKEN, *map(decoration_token, decorations[:_MOST_DECORATIONS])]
    tokens += [token for token in others if token.kind not in (*rules.buildings, *rules.units)]
    sheets: dict[int, list[Token]] = {}
    for token in sorted(dict.fromkeys(tokens), key=lambda token: token.span):
        sheets.setdefault(token.span, []).append(token)
    return sheets
