"""What is shown over the world without being in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from game.base.arrays import Array
from game.base.lines import Line, Tone
from game.geometry.ray import Point
from game.scene.routes import Routes
from game.sim.entities import Building
from game.sim.world import World
from game.terrain import Tile


@dataclass(frozen=True)
class Tag:
    """Words over a point in the world."""

    point: Point
    line: Line
    opacity: float = 1.0
    above: bool = False  # stands on its point, and isn't centred on it
    pinned: bool = False  # stays at the window's edge when its point is out of view
    optional: bool = False  # is left out where another is in its way, and isn't moved
    flame: bool = False  # it is shown as one, and not as words
    brief: str = ""  # its words while it is pinned and its point is out of view


@dataclass
class Preview:
    """What a tool wants shown this frame. None of it is ever in the world."""

    marks: list[Array] = field(default_factory=list)
    ghosts: list[tuple[Sequence[Building], Tone]] = field(default_factory=list)
    figures: list[tuple[Array, Tone]] = field(default_factory=list)  # instances, shown as ghosts
    highlights: dict[int, Tone] = field(default_factory=dict)  # by entity id
    gathered: Sequence[Tile] = ()  # tiles that give a yield, lit along with what grows on them
    lines: list[Line] = field(default_factory=list)  # beside the cursor
    tags: list[Tag] = field(default_factory=list)
    box: tuple[tuple[int, int], tuple[int, int]] | None = None
    routes: Routes | None = None  # in place of tonight's
    old_routes: Routes | None = None  # those that they replace, which are shown faintly
    surveyed: World | None = None  # whose forecasts and routes are shown, while the world's own are being worked out
    grid: bool = False
    all_raids: bool = False  # show every night's raid point, and not tonight's routes
    pointed_at: Tile | None = None  # a raid point there is described in full
    hides_raid_tags: bool = False  # since they would cover what is marked along the raiders' ways
    hides_day_tags: bool = False  # they are about tonight, and the routes are another night's

    def add(self, other: "Preview", with_lines: bool = True) -> None:
        self.marks += other.marks
        self.ghosts += other.ghosts
        self.figures += other.figures
        self.highlights |= other.highlights
        self.tags += other.tags
        self.lines += other.lines if with_lines else []
        self.gathered = other.gathered or self.gathered
        self.grid |= other.grid
        self.hides_raid_tags |= other.hides_raid_tags
        if other.routes:
            self.routes, self.old_routes = other.routes, other.old_routes
