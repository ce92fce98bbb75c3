"""What the id buffer holds: a category in the top bits, and a tile's index or an entity's id below."""

NUMBER_BITS = 27
NUMBER_MASK = (1 << NUMBER_BITS) - 1

SKY = 0
LITTER = 1  # never written: such a triangle leaves the depth and id of what it covers
GROUND = 1 << NUMBER_BITS  # + y * width + x
SIDE = 2 << NUMBER_BITS  # the earthen wall below the land's edge, and all that lies beyond the border
SCENERY = 3 << NUMBER_BITS  # + y * width + x
BUILDING = 4 << NUMBER_BITS  # + its id
UNIT = 5 << NUMBER_BITS  # + its id


def split(value: int) -> tuple[int, int]:
    """The category and the number."""
    return int(value) & ~NUMBER_MASK, int(value) & NUMBER_MASK
