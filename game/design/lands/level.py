"""From a land's name and a seed to a level's text."""

from typing import Any

import numpy as np

from game.base.problems import InputError, Problem, quoted, suggestion
from game.content.draft import Draft
from game.content.level_text import level_text
from game.content.packs.pack import Pack, built_in_pack
from game.content.rules import Rules
from game.design.check import check_draft
from game.design.lands.catalogue import LANDS, Land
from game.design.lands.planting import plant
from game.design.lands.raids import enemies_of, plan_raids
from game.design.lands.sketch import Sketch
from game.design.lands.ways import Ways, cut_ways
from game.terrain import MAX_SIDE, Terrain, Tile

SMALLEST_SIDE = 16
_PACK = "frontier"
_STOCK = {"wood": 150, "stone": 32, "food": 26}
_PEOPLE = 4
_TOWN_RADIUS = 12
_USUAL_ROOM = 300  # open tiles within it
_NAMES = (
    *("Adder", "Alder", "Badger", "Bramble", "Crow", "Curlew", "Drover's", "Falcon", "Hazel", "Heron", "Hermit's"),
    *("Juniper", "Kestrel", "Lantern", "Otter", "Pedlar's", "Rowan", "Shepherd's", "Thorn", "Tinker's", "Wolf", "Wren"),
)


def generate_land(
    land: str, size: tuple[int, int], seed: int, landscape: str = "", name: str = "", pack: Pack | None = None
) -> str:
    """`pack` is the one in whose folder the level will lie. Raises `InputError`."""
    rules = (pack or built_in_pack(_PACK)).rules
    _refuse_bad_choices(land, size, landscape, rules)
    terrain, made = make_land(LANDS[land], size, np.random.default_rng([abs(seed), seed < 0, *land.encode()]), rules)
    asked = {key: value for key, value in (("name", name.strip()), ("landscape", landscape)) if value}
    text = level_text(terrain, ({} if pack else {"pack": _PACK}) | made | asked)
    if pack and not pack.manifest.built_in:  # its rules may undo what the shapes rely on
        for finding in check_draft(Draft(text, rules), pack):
            if finding.severity == "error":
                raise _unfit(rules, finding.message.partition(". ")[0])  # its advice is for a level that exists
    return text


def make_land(land: Land, size: Tile, random: np.random.Generator, rules: Rules) -> tuple[Terrain, dict[str, Any]]:
    """With the level's other keys."""
    sketch = Sketch(size, random)
    name = f"{random.choice(_NAMES)} {random.choice(land.names)}"
    data = {"name": name, "landscape": land.landscape, "stock": _stock(rules), **_contents(land, sketch, rules)}
    return _terrain(sketch, rules), data


def _refuse_bad_choices(land: str, size: Tile, landscape: str, rules: Rules) -> None:
    if land not in LANDS:
        raise InputError(Problem("land", f"unknown land {quoted(land)}. {suggestion(land, LANDS)}"))
    if landscape and landscape not in rules.landscapes:
        advice = suggestion(landscape, rules.landscapes)
        raise InputError(Problem("landscape", f"unknown landscape {quoted(landscape)}. {advice}"))
    if not SMALLEST_SIDE <= min(size) <= max(size) <= MAX_SIDE:
        raise InputError(Problem("size", f"each side must be from {SMALLEST_SIDE} to {MAX_SIDE} tiles."))


def _unfit(rules: Rules, cause: str) -> InputError:
    message = f"this pack's rules don't suit a generated level, since {cause.removesuffix('.')}."
    return InputError(Problem(rules.origin.name, f"{message} Change them, or make the level outside the pack."))


def _stock(rules: Rules) -> dict[str, int]:
    """A pack's own resources start as its rules say."""
    usual = built_in_pack(_PACK).rules.resources
    return {name: count for name, count in rules.stock.items() if name not in usual} | _STOCK | {"people": _PEOPLE}


def _terrain(sketch: Sketch, rules: Rules) -> Terrain:
    return Terrain(sketch.ground.copy(), sketch.heights.astype(np.uint8), rules.grounds)


def _contents(land: Land, sketch: Sketch, rules: Rules) -> dict[str, Any]:
    """Shapes the sketch, and gives what stands and happens on it."""
    keep = next((kind for kind in rules.buildings.values() if kind.heart), None)
    heroes = [kind.name for kind in rules.units.values() if kind.leader][:1]
    if keep is None:
        raise _unfit(rules, "no building has heart = true.")

    def town(keep_at: Tile, hero_at: Tile) -> dict[str, Any]:
        return {
            "buildings": [{"kind": keep.name, "at": keep_at}],
            "units": [{"kind": hero, "at": hero_at} for hero in heroes],
        }

    if land.shape is None:
        x, y = ((side - taken) // 2 for side, taken in zip(sketch.size, keep.size, strict=True))
        return town((x, y), (x + keep.size[0] + 1, y + keep.size[1] + 1))
    if not enemies_of(rules):
        raise _unfit(rules, "no unit is an enemy with a weapon.")
    plan = land.shape(sketch)
    ways = cut_ways(sketch, plan, keep.size)
    plant(sketch, plan, ways, _terrain(sketch, rules))
    strength = land.strength * _town_strength(sketch, ways, _terrain(sketch, rules))
    return {
        "about": land.about,
        "briefing": land.briefing.format(ways=("two", "three")[len(ways.entries) - 2]),
        "ending": land.ending,
        **town(ways.keep, ways.hero),
        "raids": plan_raids(rules, land.roles, ways.entries, strength, land.nights, sketch.random),
        "goals": [{"kind": "survive", "nights": land.nights}],
    }


def _town_strength(sketch: Sketch, ways: Ways, terrain: Terrain) -> float:
    """Against the usual town's. A small map has less room and shorter marches, and a third way in spreads it thin."""
    room = np.count_nonzero(ways.reach_over(terrain.walkable) & (ways.from_home < _TOWN_RADIUS))
    return float(
        min(room / _USUAL_ROOM, 1) ** 0.6 / max(sketch.tile, 1) ** 0.45 * (0.9 if len(ways.entries) > 2 else 1)
    )
