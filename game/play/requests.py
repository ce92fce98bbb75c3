"""What the panels of the play screen are given, and what they may ask for."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import Literal

from game.base.lines import Line
from game.content.kinds import BuildingKind
from game.content.scenario.triggers import Say
from game.play.choosing import Cards
from game.play.pace_panel import PaceRequest
from game.play.watch_panels import WatchRequest, WatchValues
from game.sim.commands.kinds import Command
from game.sim.commands.plan import Plan
from game.sim.world import World


@dataclass(frozen=True)
class DismissHint:
    number: int


@dataclass(frozen=True)
class Aim:
    slot: int  # of the leader's abilities


@dataclass(frozen=True)
class OpenGroup:
    group: str  # of the toolbar


@dataclass(frozen=True)
class Consider:
    """Show on the map what the command would do."""

    command: Command


# A kind of building asks for its tool. Text is an action, as a key would ask for.
ToolChoice = BuildingKind | Aim | Literal["demolish"]
_Action = Literal["menu", "next_speech", "archers", "boons", "abilities", "keep_abilities", "close_cards"]
PlayRequest = Command | ToolChoice | PaceRequest | DismissHint | OpenGroup | Consider | WatchRequest | _Action


@dataclass(frozen=True)
class PlayValues:
    world: World
    surveyed: World  # whose forecast and dangers are shown
    selected: Sequence[int]
    tool: ToolChoice | None
    speed: int
    paused: bool
    speeches: Sequence[Say]  # the first is shown
    dismissed: Container[int]  # hints
    hurry: int  # the least speed
    group: str  # of the toolbar
    cards: Cards | None
    watch: WatchValues
    plan: Callable[[Command], Plan]  # a dry run
    consequences: Callable[[Plan], Sequence[Line]]
    key_name: Callable[[str], str]
