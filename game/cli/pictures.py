"""The commands that look at a game through a camera, without a window."""

import io
import json
import sys
from argparse import Namespace

from PIL import Image

from game.app.compilation import compile_for_a_picture
from game.base.problems import InputError, Problem
from game.base.writing import write_bytes
from game.cli.inputs import art_of, files_of, game_of, tell_of_import, view_of
from game.cli.status import FINE
from game.content.draft import Draft
from game.design.outputs import PICTURE, checked_output, refuse_to_replace_input
from game.picking import policy
from game.picking.backends import PickSource
from game.picking.naming import describe_hit, hit_in_words
from game.record.opening import locate, open_game
from game.scene.builder import SceneBuilder
from game.scene.level_art import LevelArt
from game.sim.world import World
from game.view.world_view import Graphics, WorldView, picture_of


def render(options: Namespace) -> int:
    output = checked_output(options.output, PICTURE)

    def on_draft(draft: Draft) -> None:
        tell_of_import(draft)
        refuse_to_replace_input(output, files_of(draft))

    world = open_game(locate(options.file, options.level), on_draft).world
    graphics, view = _graphics(options, world), view_of(options, world)
    compile_for_a_picture()
    pixels = picture_of(graphics, world, view)
    picture = io.BytesIO()
    Image.fromarray(pixels).save(picture, "PNG", compress_level=3)
    write_bytes(output, picture.getvalue())
    return FINE


def _graphics(options: Namespace, world: World) -> Graphics:
    level_art = LevelArt(not options.no_map_art)
    level_art.shown_for(world.level)
    for notice in level_art.take_notices():
        print(Problem(options.file, f"warning: {notice}"), file=sys.stderr)
    return Graphics(art_of(options, world), level_art=level_art)


def pick(options: Namespace) -> int:
    world = game_of(options).world
    i, j = options.pixel
    width, height = options.size
    if not (0 <= i < width and 0 <= j < height):
        raise InputError(
            Problem("tilehold", f"pixel {i},{j} is outside the {width}x{height} picture. Set another with --size.")
        )
    view = view_of(options, world)
    source = PickSource(world.terrain, view.camera)
    if options.method == "buffer":
        world_view = WorldView(_graphics(options, world), world, view)
        world_view.prepare(world)
        world_view.render()
        source = world_view.shown
    elif options.method != "ground":
        source = PickSource(
            world.terrain, view.camera, SceneBuilder(art_of(options, world), world.terrain).bodies(world)
        )
    hit = policy.pick(source, (i, j), options.method)
    print(json.dumps(describe_hit(world, hit)) if options.json else hit_in_words(world, hit))
    return FINE
