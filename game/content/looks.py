"""Which model shows a thing, and how it is altered."""

from dataclasses import dataclass

from game.terrain import GroundKind, Tile


@dataclass(frozen=True)
class Use:
    """What a model is shown as. One from another program is fitted to that."""

    role: str = "thing"  # or "building", "wall", "gate", "way", "unit", "shooter" or "missile"
    size: Tile = (1, 1)
    on: str = "level"  # what a building stands on
    walkway: int = 0  # steps above the ground at which climbers stand on it
    stature: float = 0.0  # of the unit whose model it replaces

    @property
    def is_unit(self) -> bool:
        return self.role in ("unit", "shooter")


@dataclass(frozen=True)
class Look:
    model: str
    tint: str = ""  # "#rrggbb" or a name in the palette
    scale: float = 1.0
    stand_in: "Look | None" = None  # shown if the model is missing
    use: Use = Use()


ARROW = Look("arrow", use=Use("missile"))


def ground_icon(ground: GroundKind) -> Look:
    slab = Look("tool_sand", ground.colour)
    if ground.icon:
        return Look(ground.icon, stand_in=slab)
    return (
        Look(ground.scenery[0], ground.scenery_tint, stand_in=slab)
        if ground.scenery and ground.scenery_percent >= 50
        else slab
    )
