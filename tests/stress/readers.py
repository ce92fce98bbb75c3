"""Fuzzes each reader. A file must be refused with a clear error, or else play, draw and save."""

import gzip
import io
import json
import random
import re
import shutil
import zipfile
from dataclasses import replace
from functools import cache
from pathlib import Path

from PIL import Image

from game.base.folders import data_folder
from game.base.reading import is_file
from game.base.writing import make_folder
from game.content import InputError, load_level
from game.content.level_file import read_level
from game.content.level_text import level_text
from game.content.packs.art_files import load_models
from game.content.packs.finding import pack_at
from game.content.packs.library import shipped_levels
from game.content.packs.pack import built_in_pack, classic_rules
from game.content.rules import PackOrigin
from game.content.rules_file import read_rules
from game.content.tiled.exporting import as_xml, map_values, own_colours
from game.content.toml.document import Document
from game.content.toml.table import Table
from game.design.check import check_file, check_pack
from game.design.script import read_script
from game.design.script_runner import run_script
from game.geometry.view import View
from game.record.opening import open_game
from game.record.replays import Playback, read_replay
from game.record.saves import write_save
from game.record.session import Session, Snapshot
from game.render.renderer import Renderer
from game.scene.art import Art
from game.scene.builder import SceneBuilder
from game.scene.icons import IconRenderer
from game.scene.level_art import LevelArt
from game.scene.pack_art import art_for, load_art
from game.scene.tileset import draw_tileset
from game.shell.settings import load_settings, settings_path
from game.sim.commands.kinds import EndDay
from game.sim.hashing import world_hash
from game.sim.world import World
from game.words.state import describe
from tests.content.meshes.soundness import read_sound
from tests.stress.commands import random_command
from tests.stress.model_cases import gltf_case, obj_case, vox_case
from tests.stress.mutation import FRACTIONS, NUMBERS, mutated_bytes, mutated_text, mutated_values
from tests.support import painted_maps as painted
from tests.support.outside import DATA, FIXTURES
from tests.support.solids import load_model
from tests.support.worlds import wait

_LEVEL = FIXTURES / "level-1.toml"
_MOST_UNITS = 400  # more are allowed, and only make a case slow


@cache
def _art():
    return load_art()


def _play(dice, snapshot, art=None):
    """A little of everything that a game does with what it was given."""
    session = Session(snapshot)
    if session.world.level.people + len(session.world.units) > _MOST_UNITS or session.world.terrain.ground.size > 10**5:
        return
    map_art = LevelArt().of(session.world.level)
    builder = SceneBuilder(art or art_for(session.world.rules).art, session.world.terrain, map_art)
    for step in range(8):
        session.submit(EndDay() if step == 4 else random_command(dice, session.world))
        wait(session, 0.1 if len(session.world.units) > _MOST_UNITS else dice.choice((0.1, 0.1, 2)))
        builder.effects.add(session.take_events())
    renderer, terrain = Renderer(1), session.world.terrain
    renderer.quality = "high" if dice.random() < 0.1 else "low"
    zoom, yaw = dice.choice((8, 24)), dice.choice((0, 100))
    view = View((terrain.width / 2, 1, terrain.height / 2), (96, 64), zoom, yaw, perspective=dice.random() < 0.3)
    renderer.draw(builder.build(session.world, seconds=0.1, camera=view.camera).scene, view.camera).at(48, 32)
    json.dumps(describe(session.world))
    write_save(Path("again.save"), session.snapshot())
    try:
        assert world_hash(open_game(Path("again.save")).world) == world_hash(session.world)
    except InputError as error:
        raise AssertionError(f"its own save was refused: {error}") from error


def _written(dice, name, texts):
    data = mutated_text(dice, dice.choice(texts), texts).encode(errors="surrogatepass")
    Path(name).write_bytes(mutated_bytes(dice, data) if dice.random() < 0.1 else data)
    return Path(name)


@cache
def _texts(*paths):
    return [path.read_text("utf-8") for path in paths]


def level(dice):
    path = _written(
        dice, "case.toml", _texts(*[_LEVEL, FIXTURES / "level-2.toml"] * 3, *list(shipped_levels().values())[:2])
    )
    check_file(path)
    _play(dice, Snapshot(World.start(load_level(path))))


def rules(dice):
    document = Document.read(_written(dice, "case.toml", _texts(data_folder("assets") / "rules.toml")))
    read = read_rules(Table(document), document.data, PackOrigin())
    document.raise_problems()
    _play(dice, Snapshot(World.start(read_level(Document.read(_LEVEL), read, "case"))))


@cache
def _models():
    return {
        name: model for name, model in load_models(built_in_pack()).solids.items() if name in ("crate", "wall", "guard")
    }


def models(dice):
    model = load_model(_written(dice, "case.toml", _texts(*load_models(built_in_pack()).files)), _art().palette)
    art = Art(
        _art().palette, _models() | {(name := dice.choice(("crate", "wall", "guard", "keep", "pine", "arrow"))): model}
    )
    if dice.random() < 0.3:
        IconRenderer(art).draw(name, 24)
    _play(dice, open_game(_LEVEL), art)


@cache
def _maps(folder):
    """Our own exports, and the small maps of the outside data if it is there, each beside the files that it names."""
    level = load_level(_LEVEL)
    draw_tileset(_art(), level.rules.grounds, own_colours(level)).save(folder / "tiles.png")
    (folder / "own.tmx").write_bytes(as_xml(map_values(level, "tiles.png")))
    (folder / "own.tmj").write_text(json.dumps(map_values(level, "tiles.png"), indent=1))
    if (DATA / "tiled").is_dir():
        shutil.copytree(DATA / "tiled", folder / "outside")
    outside = [path for path in sorted(folder.glob("outside/**/*.tm[xj]")) if path.stat().st_size < 30_000]
    return [folder / "own.tmx", folder / "own.tmj"] * (len(outside) // 3 + 1) + outside


def tiled(dice):
    original = dice.choice(_maps(Path.cwd()))
    text = original.read_text("utf-8-sig", errors="replace")
    path = _written(dice, original.with_stem("case"), [text])
    if path.suffix == ".tmj" and dice.random() < 0.6:
        path.write_text(json.dumps(mutated_values(dice, json.loads(text))))
    check_file(path)
    read = load_level(path)
    level_text(read.terrain, read.source).encode()
    as_xml(map_values(read, "tiles.png"))
    _play(dice, Snapshot(World.start(read)))


@cache
def _painted_map():
    """With every kind of art."""
    things = {(2, 2): painted.TREE, (3, 4): painted.LEFT_SLICE, (4, 4): painted.RIGHT_SLICE, (6, 1): 2 | 1 << 29}
    frames = '<frame tileid="1" duration="90"/><frame tileid="2" duration="40"/>'
    path = painted.write_map(
        painted.layer("things", things),
        painted.layer(
            "Roof", {(5, 5): painted.WALL}, more='opacity="0.5" tintcolor="#ff8040" offsetx="3" offsety="-40"'
        ),
        '<objectgroup><object id="1" gid="9" x="90" y="99" width="64" height="99" rotation="9"/></objectgroup>',
        '<imagelayer offsetx="30" offsety="50"><image source="tiles.png" trans="c800c8"/></imagelayer>',
        tiles=f'<tileoffset x="1" y="2"/><tile id="1"><animation>{frames}</animation></tile>',
    )
    return path.read_text(), Path("tiles.png").read_bytes()


def map_art(dice):
    text, picture = _painted_map()
    Path("tiles.png").write_bytes(mutated_bytes(dice, picture) if dice.random() < 0.05 else picture)
    text = re.sub(r'="(-?[\d.]+)"', lambda old: _other_number(dice, old), text)
    text = text.replace("><", ">\n<")
    text = mutated_text(dice, text) if dice.random() < 0.3 else text
    Path("case.tmx").write_bytes(text.encode(errors="surrogatepass"))
    _play(dice, open_game(Path("case.tmx")))


def _other_number(dice, old):
    return f'="{dice.choice((*NUMBERS, *FRACTIONS, -1e11, 1e11))}"' if dice.random() < 0.04 else old[0]


def script(dice):
    steps = read_script(_written(dice, "case.txt", _texts(FIXTURES / "script-1.txt")), classic_rules())
    # It must not write outside its folder, or wait all day.
    harmless = [step for step in steps if step.ticks < 400 and Path(step.path).name == step.path]
    run_script(Session(open_game(_LEVEL)), harmless)


def _archive(dice, name):
    packed, path = (FIXTURES / name).read_bytes(), Path(f"case{Path(name).suffix}")
    if dice.random() < 0.9:
        packed = gzip.compress(json.dumps(mutated_values(dice, json.loads(gzip.decompress(packed)))).encode(), 1)
    elif dice.random() < 0.5:
        packed = gzip.compress(mutated_bytes(dice, gzip.decompress(packed)), 1)
    else:
        packed = mutated_bytes(dice, packed)
    path.write_bytes(packed)
    return path


def save(dice):
    _play(dice, open_game(_archive(dice, dice.choice(("day-1.save", "night-1.save", "scenario-2.save")))))


def replay(dice):
    playback = Playback(read_replay(_archive(dice, "game-1.replay")))
    playback.seek(dice.choice((30, 30, 30, 450)))
    _play(dice, playback.session.snapshot())


def pack(dice):
    """The frozen zip with one file changed, or with its own bytes changed."""
    with (
        zipfile.ZipFile(FIXTURES / "pack-1.zip") as frozen,
        zipfile.ZipFile("case.zip", "w", zipfile.ZIP_DEFLATED) as made,
    ):
        texts = {name: frozen.read(name).decode() for name in frozen.namelist() if name.endswith(".toml")}
        changed = dice.choice([*texts, None, None])
        for name, text in texts.items():
            text = mutated_text(dice, text, [*texts.values()]) if name == changed else text
            made.writestr(name, text.encode(errors="surrogatepass"))
    if changed is None:
        Path("case.zip").write_bytes(mutated_bytes(dice, Path("case.zip").read_bytes()))
    check_pack(opened := pack_at(Path("case.zip")))
    load_art(opened.rules)
    _play(dice, open_game(dice.choice(opened.levels)))


def landscapes(dice):
    """The example pack, with its own file changed, or with the built-in one changed in its place."""
    shutil.rmtree("case", ignore_errors=True)
    shutil.copytree(example := data_folder("assets") / "example", "case")
    _written(dice, "case/landscapes.toml", _texts(example / "landscapes.toml", example.parent / "landscapes.toml"))
    art = load_art(pack_at(Path("case")).rules)
    chosen = replace(load_level(_LEVEL), landscape=dice.choice([*art.landscapes, *list(art.landscapes)[-1:] * 3]))
    _play(dice, Snapshot(World.start(chosen)), art)


def settings(dice):
    make_folder(settings_path().parent)
    _written(dice, settings_path(), _texts(FIXTURES / "settings-1.toml"))
    load_settings()


def _model_file(dice, path):
    """Reading is far quicker than the rest, so only some go on into a pack, as one of the level's kinds."""
    model = read_sound(path)
    if dice.random() < 0.1:
        shutil.rmtree("case", ignore_errors=True)
        make_folder(folder := Path("case/models"))
        for named in filter(is_file, model.files):
            shutil.copy(named, folder)
        shutil.copy(path, folder / (dice.choice(("keep", "wall", "road", "hero", "guard", "pine")) + path.suffix))
        _play_pack(dice)


def _play_pack(dice):
    shutil.copy(_LEVEL, "case/one.toml")
    Path("case/pack.toml").write_text('name = "Case"\nbase = "classic"\nlevels = ["one.toml"]\n')
    _play(dice, open_game(Path("case/one.toml")), load_art(pack_at(Path("case")).rules))


def gltf(dice):
    _model_file(dice, gltf_case(dice))


def obj(dice):
    _model_file(dice, obj_case(dice))


def vox(dice):
    _model_file(dice, vox_case(dice))


def sprite(dice):
    """A picture with its settings."""
    shutil.rmtree("case", ignore_errors=True)
    make_folder(folder := Path("case/models"))
    name = dice.choice(("keep", "wall", "road", "bridge", "hero", "pine", "arrow"))
    size = dice.choice((1, 2, 7, 64)), dice.choice((1, 3, 40))
    picture = io.BytesIO()
    image = Image.frombytes("RGBA", size, dice.randbytes(4 * size[0] * size[1]))
    image.convert(dice.choice(("RGBA", "RGB", "LA", "P", "1"))).save(picture, "PNG")
    data = picture.getvalue()
    (folder / f"{name}.png").write_bytes(mutated_bytes(dice, data) if dice.random() < 0.4 else data)
    settings = f'file = "{name}.png"\nscale = 1.5\nlift = 0.1\nturn = 90\ndeck = 0.2\nshow = ["*"]\n'
    settings += 'clips = { idle = "" }\n'
    _written(dice, folder / f"{name}.toml", [settings, f"{settings}draped = true\naligns = true\njoins = ['wall']\n"])
    _play_pack(dice)


READERS = {
    reader.__name__: reader
    for reader in (
        *(level, rules, models, gltf, obj, vox, sprite, pack, landscapes),
        *(tiled, map_art, script, save, replay, settings),
    )
}


def try_case(name, seed):
    """In the working folder. True if the file was taken, and False if it was refused."""
    try:
        READERS[name](random.Random(f"{name} {seed}"))
    except InputError as error:
        assert all(problem.file and len(problem.message) > 8 for problem in error.problems) and error.problems
        assert str(error).replace("\n", "").isprintable()
        return False
    return True
