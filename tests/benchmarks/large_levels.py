"""A hilly level at every limit, and smaller ones that show the same view.

One patch of land and things is repeated. The keep stands in the first, and the raids start at the far edges.
"""

from itertools import cycle, islice, product

import numpy as np

from game.content.things import MAX_BUILDINGS, MAX_DECORATIONS, MAX_RAIDS, MAX_UNITS
from game.terrain import MAX_SIDE
from tests.support.worlds import block, grid_text, raid

PATCH = 64
KEEP = (31, 27)
LOOK_AT = (32, 34)
CLEARING = block(26, 32, 13, 6)  # bare grass under the view, to build and paint on
WALL_ROW = block(22, 39, 20, 1)  # twenty walls under the view, to erase

_TRIGGERS = 500
_NIGHTS = 10
_ON_A_LINE = 10  # with a line or a table each, they would pass the limit on a file's pieces
_NAMED = 10  # one unit in so many, and one building in twice as many
_SITES = [(x, y) for y in (4, 9, 14, 19, 48, 53, 58) for x in range(4, 61, 6)]
_WALLS = [*block(22, 23, 20, 1), *block(21, 23, 1, 14), *block(42, 23, 1, 14)]
_HOUSES = ("house", "tower", "house", "farm", "house", "sawmill", "house", "quarry")


def large_level_text(side=MAX_SIDE, pack="classic", town=False):
    """`side` is a multiple of 64, and the counts go by area.

    Of 20,000 buildings, about 2,300 are houses, towers and workplaces and the rest walls; with `town`, 14,800 are.
    """
    corners = list(product(range(0, side, PATCH), repeat=2))

    def share(most):
        return max(round(most * side**2 / MAX_SIDE**2), 1)

    def repeated(things, most, first=()):
        each = -(-most // len(corners))
        placed = ((what, (left + x, top + y)) for top, left in corners for what, (x, y) in things[:each])
        return list(islice((*first, *placed), most))

    ground, free = _patch()
    houses = list(zip(cycle(_HOUSES), _SITES))[: None if town else 9]
    walls = [("wall", tile) for tile in WALL_ROW]
    walls_and_houses = [*walls, *houses, *(("wall", tile) for tile in _WALLS), ("gate", (21, 37)), ("gate", (42, 37))]
    buildings = repeated(walls_and_houses, share(MAX_BUILDINGS), [("keep", KEEP)])
    units = repeated(list(zip(cycle(("guard", "archer")), free[:100])), share(MAX_UNITS), [("hero", (30, 31))])
    decorations = repeated(list(zip(cycle(("pine", "oak", "crate", "boulder")), free[100:])), share(MAX_DECORATIONS))
    y, x = np.indices((side + 1, side + 1)) * (2 * np.pi / PATCH)
    heights = (9 + 4 * np.sin(x) * np.cos(y) + 1.5 * np.sin(x + y)).astype(int)
    return "".join(
        [
            f'name = "{side} by {side}"\npack = "{pack}"\n',
            _listed("buildings", "kind", buildings, 2 * _NAMED),
            _listed("units", "kind", units, _NAMED),
            _listed("decorations", "model", decorations),
            f"[map]\nground = '''\n{grid_text(np.tile(ground, (side // PATCH,) * 2), '.T^~')}\n'''\n",
            f"heights = '''\n{grid_text(heights)}\n'''\n",
            "[stock]\nwood = 100000\nstone = 100000\nfood = 100000\n" + ("gold = 100000\n" * (pack == "frontier")),
            *_raids(side, share(MAX_RAIDS)),
            *_triggers(side, share(_TRIGGERS)),
            f'[[goals]]\nkind = "survive"\nnights = {min(_NIGHTS, share(MAX_RAIDS))}\n',
        ]
    )


def _patch():
    """Its ground, and its free tiles in a random order."""
    taken = {*CLEARING, *WALL_ROW, *_WALLS, *block(21, 37, 22, 1), *block(29, 25, 7, 7)}
    taken.update(tile for x, y in _SITES for tile in block(x - 1, y - 1, 4, 4))
    ground = np.zeros((PATCH, PATCH), int)
    ground[28:31, 23:27] = 1
    ground[28:31, 38:41] = 2
    ground[28:36, 8:13] = 3
    free = [(x, y) for x, y in block(1, 1, PATCH - 2, PATCH - 2) if (x, y) not in taken and not ground[y, x]]
    free = [free[place] for place in np.random.default_rng(0).permutation(len(free))]
    for place, (x, y) in enumerate(free[200:360]):
        ground[y, x] = 1 if place % 4 else 2
    return ground, free[:200]


def _listed(table, key, things, named=0):
    entries = [
        f'{{ {key} = "{what}", at = [{x}, {y}]'
        + (f', name = "{table} {place}" }},' if named and place % named == named - 1 else " },")
        for place, (what, (x, y)) in enumerate(things)
    ]
    lines = (" ".join(entries[first : first + _ON_A_LINE]) for first in range(0, len(entries), _ON_A_LINE))
    return f"{table} = [\n" + "".join(f"  {line}\n" for line in lines) + "]\n"


def _raids(side, count):
    edges = [*block(0, side - 1, side, 1), *block(side - 1, 0, 1, side - 1)]
    for place in range(count):
        start = edges[(2 * place + 1) * len(edges) // (2 * count)]
        yield raid(start, place % _NIGHTS + 1, **{("raider", "runner", "brute")[place % 3]: 5})


def _triggers(side, count):
    for place in range(count):
        at = [(place * 37 + 1) % side, side - 2 - place % 50]
        yield f'[[triggers]]\nwhen = {{ kind = "reach", at = {at} }}\ndo = [{{ kind = "give", wood = 5 }}]\n'
