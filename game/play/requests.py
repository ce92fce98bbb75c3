"""What the panels of the play screen are given, and what they may ask for."""

from collections.abc import Callable, Collection, Container, Sequence
from dataclasses import dataclass
from typing import Literal

from game.base.lines import Line
from game.content.kinds import BuildingKind
from game.content.scenario.triggers import Say
from game.play.choosing import Cards
from game.play.line_ups import LineUp
from game.play.pace_panel import PaceRequest
from game.play.watch_panels import WatchRequest, WatchValues
from game.sim.commands.kinds import Command
from game.sim.commands.plan import Plan
from game.sim.world import World
from game.ui.inputs.scrolling import Scroll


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


@dataclass(frozen=True)
class ConsiderNight:
    """Show on the map the ways that its raiders would take."""

    night: int


@dataclass(frozen=True)
class OpenBestiary:
    kind: str = ""  # the page to begin at


# A kind of building asks for its tool. Text is an action, as a key would ask for.
ToolChoice = BuildingKind | Aim | LineUp | Literal["demolish"]
_Action = Literal[
    "back",
    "call_raid",
    "menu",
    "next_speech",
    "archers",
    "fighters",
    "boons",
    "abilities",
    "keep_abilities",
    "close_cards",
]
PlayRequest = (
    Command
    | ToolChoice
    | PaceRequest
    | DismissHint
    | OpenGroup
    | Consider
    | ConsiderNight
    | OpenBestiary
    | WatchRequest
    | _Action
)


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
    new_buildings: Collection[str]
    cards: Cards | None
    watch: WatchValues
    raid_scroll: Scroll
    plan: Callable[[Command], Plan]  # a dry run
    consequences: Callable[[Plan], Sequence[Line]]
    key_name: Callable[[str], str]
