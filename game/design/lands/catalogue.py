"""The kinds of land."""

from collections.abc import Callable
from dataclasses import dataclass

from game.design.lands.canyon import shape_canyon
from game.design.lands.island import shape_island
from game.design.lands.mountain_pass import shape_pass
from game.design.lands.raids import NIGHTS, Role, bombards, climbs, flies, is_shielded, runs, shoots, smashes
from game.design.lands.river import shape_river
from game.design.lands.sketch import Plan, Sketch


@dataclass(frozen=True)
class Land:
    label: str
    about: str
    landscape: str  # unless another is asked for
    names: tuple[str, ...]  # a level's name ends in one
    shape: Callable[[Sketch], Plan] | None = None  # without one, it is flat and has no raids
    roles: tuple[Role, ...] = ()  # of its enemies, in the order in which they first come
    strength: float = 1  # of its raids
    nights: int = NIGHTS
    briefing: str = ""  # {ways} is their number, as a word
    ending: str = ""


LANDS = {
    "blank": Land("Blank", "Flat grass, with a keep and a hero.", "meadow", ("Field", "Green", "Lea")),
    "river": Land(
        "River",
        "A bluff over a river, which raiders cross at the fords.",
        "marsh",
        ("Ford", "Crossing", "Water", "Bend"),
        shape_river,
        (runs, shoots, is_shielded, smashes),
        strength=1.6,
        briefing="Raiders cross the river at {ways} fords, and climb the ramps to the keep. Towers on the bluff shoot"
        " far. The best timber and stone lie down by the fords, within a torch's throw.",
        ending="The fords are quiet again.",
    ),
    "pass": Land(
        "Pass",
        "A valley behind a ridge, with ledges over its passes.",
        "mountain",
        ("Pass", "Gap", "Gate", "Saddle"),
        shape_pass,
        (runs, shoots, smashes, bombards, flies),
        strength=1.6,
        briefing="Raiders come through the ridge by {ways} passes. Wall the narrows, and take the ledge above them."
        " The best timber and stone lie out by the raiders' road.",
        ending="The passes are held, and the valley is safe.",
    ),
    "island": Land(
        "Island",
        "A crag in the sea, which raiders reach along sand bars.",
        "meadow",
        ("Isle", "Holm", "Rock", "Skerry"),
        shape_island,
        (runs, shoots, flies, is_shielded),
        strength=1.2,
        briefing="Raiders land on the islets, and cross by {ways} sand bars. Room on the crag is short, and the best"
        " timber and stone lie on the shore, where they pass.",
        ending="The last boat has gone, and the island is yours.",
    ),
    "canyon": Land(
        "Canyon",
        "A shelf between high walls, where gorges meet.",
        "canyon",
        ("Canyon", "Gorge", "Gulch", "Wells"),
        shape_canyon,
        (runs, shoots, climbs, smashes, bombards),
        strength=1.2,
        briefing="Raiders come down {ways} gorges, which meet below the keep. Hold the edge of the shelf. The best"
        " timber and stone lie on the canyon's floor, in their path.",
        ending="Only dust comes down the gorges now.",
    ),
}
