"""What is chosen for a new level, and the jobs that make its text and its picture."""

from dataclasses import dataclass, replace
from pathlib import Path

from game.base.arrays import Array
from game.content.draft import Draft
from game.content.packs.finding import pack_at
from game.content.packs.manifest import DEFAULT_BASE
from game.content.packs.pack import Pack, built_in_pack
from game.design.lands import generate_land
from game.scene.framing import home_tile, whole_map
from game.scene.pack_art import art_for
from game.sim.world import World
from game.view.world_view import Graphics, picture_of

_PICTURE = (840, 504)
_MOST_SHOWN = 128  # tiles across; all of the largest map would take many seconds
_CLOSER = 1.12  # the corners matter least


@dataclass(frozen=True)
class Recipe:
    land: str
    size: tuple[int, int]
    seed: int
    landscape: str
    pack: Path | None  # the root of the one whose rules it has, unless it is a loose level

    @property
    def is_shown_whole(self) -> bool:
        return sum(self.size) <= 2 * _MOST_SHOWN


def made(recipe: Recipe, name: str) -> tuple[str, str]:
    """Its name, which is made up if there is none, and its text."""
    draft = _draft(recipe, name)
    return draft.level.name, draft.text


def pictured(recipe: Recipe) -> tuple[str, Array]:
    """Its made-up name, and its picture."""
    level = _draft(recipe, "").level
    world = World.start(level)
    view = whole_map(world.terrain, _PICTURE)
    if recipe.is_shown_whole:
        view = replace(view, zoom=view.zoom * _CLOSER)
    else:
        view = replace(view, target=world.terrain.centre(home_tile(world)), zoom=_PICTURE[0] / _MOST_SHOWN * 2)
    return level.name, picture_of(Graphics(art_for(level.rules).art), world, view)


def _draft(recipe: Recipe, name: str) -> Draft:
    pack: Pack | None = pack_at(recipe.pack) if recipe.pack else None
    text = generate_land(recipe.land, recipe.size, recipe.seed, recipe.landscape, name, pack)
    return Draft(text, (pack or built_in_pack(DEFAULT_BASE)).rules)
