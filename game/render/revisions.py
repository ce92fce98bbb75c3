"""A land is changed in place. This is how each renderer learns where."""

from dataclasses import dataclass, field

from game.render.shapes import Block
from game.terrain.areas import Area


@dataclass(eq=False)
class Revision:
    """Where the land, its picture and its lamps differ from the revision before.

    It links only to the next, so those that nobody has yet to read are forgotten.
    """

    ground: list[Block] = field(default_factory=list)  # its shape
    scenery: list[Block] = field(default_factory=list)
    paint: list[Area] = field(default_factory=list)
    lamps: list[Area] = field(default_factory=list)
    next: "Revision | None" = field(default=None, repr=False)

    def up_to(self, later: "Revision") -> "list[Revision] | None":
        """Those after this one, or None if `later` isn't among them."""
        found = [self]
        while found[-1] is not later:
            if (following := found[-1].next) is None:
                return None
            found.append(following)
        return found[1:]
