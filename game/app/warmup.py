"""Compiles the kernels, or loads them from the cache, behind a progress screen that stays alive."""

import gc
import threading
import time
from collections.abc import Iterator

import numpy as np
import pygame

from game.base.texture import Texture
from game.content.level_file import read_level
from game.content.packs.pack import classic_rules
from game.content.toml.document import Document
from game.geometry.view import View
from game.picking import pick_ground
from game.record.session import Session, Snapshot
from game.render.renderer import Renderer
from game.render.shapes import Shapes
from game.render.textures import NO_TEXTURES, TexturePacker
from game.scene.art import Art
from game.scene.builder import SceneBuilder
from game.shell.window import window_surface
from game.sim.commands.kinds import Move
from game.sim.navigation.steps import in_wide_line
from game.sim.sight import unit_sight
from game.sim.systems import burning
from game.sim.world import World
from game.ui import fonts, theme
from game.ui.logo import logo

# Each stage with its share of a first compile.
_STAGES = (
    ("Finding routes", 0.15),
    ("Mustering the crowd", 0.2),
    ("Dressing the people", 0.07),
    ("Building the renderer", 0.55),
    ("Aiming the picker", 0.03),
)
_NOTE_AFTER = 1.5  # seconds; a start from the cache is over before then


def _exercise(art: Art) -> Iterator[None]:
    """Play a tiny game that calls every kernel, pausing after each stage."""
    rules = classic_rules()
    walker = next(name for name, kind in rules.units.items() if not kind.enemy)
    data = {"map": {"ground": "..T\n.~."}, "units": [{"kind": walker, "at": [0, y]} for y in (0, 1)]}
    session = Session(Snapshot(World.start(read_level(Document("warm-up", data), rules, ""))))
    session.submit(Move((1, 2), (1, 0)))
    session.submit(Move((1,), (1, 0)))
    yield
    session.tick()
    _use_frontier_kernels(session.world)
    yield
    camera = View((1, 0, 1), (64, 64)).camera
    scene = SceneBuilder(art, session.world.terrain).build(session.world).scene
    yield
    Renderer().draw(scene, camera).at(32, 32)
    Shapes(scene.standing).differing_from(Shapes(scene.casters))
    textures = TexturePacker(NO_TEXTURES)
    textures.add(Texture(np.zeros((1, 1, 4), np.uint8)))
    textures.packed()
    yield
    pick_ground(session.world.terrain, camera.ray((32, 32)))


def _use_frontier_kernels(world: World) -> None:
    in_wide_line(world.layout.enemies.weights, (128, 128), (128, 128))
    unit_sight(world.layout, world.kind_of(world.units[0]), (0, 0))
    burning.first_in_reach(world.layout, None, np.zeros((1, 2), np.int64), world.layout.boxes)


def warm_up(art: Art) -> bool:
    """False if the player closed the window meanwhile."""
    stage = 0
    failures = list[BaseException]()

    def work() -> None:
        nonlocal stage
        try:
            for _ in _exercise(art):
                stage += 1
        except BaseException as error:
            failures.append(error)

    worker = threading.Thread(target=work, daemon=True)
    started = time.monotonic()
    shown = 0.0
    worker.start()
    while worker.is_alive():
        if pygame.event.get(pygame.QUIT):  # other events wait for the game
            return False
        done = sum(share for _, share in _STAGES[:stage])
        shown = max(shown + (done + _STAGES[stage][1] - shown) * 0.02, done)
        _draw(window_surface(), _STAGES[stage][0], shown, time.monotonic() - started)
        pygame.display.flip()
        worker.join(0.05)
    if failures:
        raise failures[0]
    _spare_the_collector()
    return True


def _spare_the_collector() -> None:
    """numba leaves half a million objects, and a full collection that went through them would drop several frames."""
    gc.collect()
    gc.freeze()


def _draw(surface: pygame.Surface, doing: str, done: float, seconds: float) -> None:
    surface.fill(theme.PANEL[:3])
    x, y = surface.get_rect().center
    bar = pygame.Rect(0, 0, 360, 8).move_to(center=(x, y + 30))
    pygame.draw.rect(surface, "#110f16", bar, border_radius=4)
    pygame.draw.rect(surface, "#f2bd4a", (*bar.topleft, 8 + (bar.width - 8) * done, bar.height), border_radius=4)
    emblem = logo(360)
    surface.blit(emblem, emblem.get_rect(midbottom=(x, y + 10)))
    texts = [(doing, 16, 62)]
    if seconds > _NOTE_AFTER:
        texts.append(("The first start compiles the game for this computer. Later ones are quick.", 14, 90))
    for text, size, offset in texts:
        words = fonts.font(size, False).render(text, True, "white" if size > 14 else "#b9c2d0")
        surface.blit(words, words.get_rect(center=(x, y + offset)))
