"""The `convert` command."""

import io
import json
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.console import Console

from game.base.problems import InputError, Problem, printable
from game.base.writing import write_bytes
from game.cli.design import refuse_to_overwrite
from game.cli.inputs import files_of, tell_of_import
from game.cli.status import FINE
from game.content.draft import Draft
from game.content.heightmap import import_heightmap
from game.content.level import Level
from game.content.level_file import LEVEL_FORMAT
from game.content.level_text import level_text
from game.content.moving import keys_to_carry
from game.content.opening import open_draft
from game.content.packs.finding import pack_around, place_in
from game.content.packs.pack import classic_rules
from game.content.tiled.exporting import MAX_COLOURS, as_xml, map_values, own_colours
from game.content.tiled.importing import is_tiled
from game.content.toml.writing import sections
from game.design.outputs import refuse_side_file_name, refuse_to_replace_input
from game.editor.toml_edits import Editable
from game.record.opening import locate

_PICTURES = (".png", ".tif", ".tiff", ".bmp", ".jpg", ".jpeg")


def convert(options: Namespace) -> int:
    source = locate(options.file, options.level)
    target = Path(options.output)
    if target.suffix.lower() != ".toml" and not is_tiled(target):
        raise InputError(Problem(str(target), "must end in .toml, .tmx or .tmj, to say what to write."))
    refuse_side_file_name(target)
    refuse_to_replace_input(target, [source])
    refuse_to_overwrite(target, options.force)
    with Console(stderr=True).status("Converting"):
        draft = _draft_of(source, target, options)
        tell_of_import(draft)
        refuse_to_replace_input(target, files_of(draft))
        level = draft.sound_level()
        keys = keys_to_carry(level, target)
        level = replace(level, source=level.source | keys)
        if is_tiled(target):
            _export(level, target, options.force, files_of(draft))
        else:
            write_bytes(target, _text_with(keys, draft.text, level).encode(errors="replace"))
    _tell_of_rules(level, target, keys)
    print(printable(f"Wrote {target}: {level.terrain.width}×{level.terrain.height} tiles."), file=sys.stderr)
    return FINE


def _draft_of(source: Path, target: Path, options: Namespace) -> Draft:
    if source.suffix.lower() in _PICTURES:
        text = import_heightmap(source, options.size, options.heights or (0, 24), options.sea_level, _tell)
        pack = pack_around(target)
        return Draft(text, pack.rules if pack else classic_rules(), str(source), source.stem)
    if (options.size, options.heights, options.sea_level) != (None, None, None):
        raise InputError(
            Problem(str(source), "is not a picture, and --size, --heights and --sea-level are for heightmaps.")
        )
    return open_draft(source)


def _text_with(keys: dict[str, Any], text: str, level: Level) -> str:
    """Its comments stay, unless it is spelled in a way that can't be edited."""
    with suppress(InputError):
        if keys and "format" in level.source:
            text = Editable(text).set(("format",), LEVEL_FORMAT)
        if "pack" in keys:
            text = Editable(text).set(("pack",), keys["pack"])
        if "rules" in keys:
            text = (
                Editable(text).remove([("rules",)]).rstrip("\n") + "\n" + sections(("rules",), keys["rules"], depth=2)
            )
        return text
    return level_text(level.terrain, level.source)


def _tell_of_rules(level: Level, target: Path, keys: dict[str, Any]) -> None:
    origin = level.rules.origin
    pack = pack_around(target)
    if pack and pack.origin != origin and place_in(pack, target) is not None:
        _tell(Problem(str(target), f"warning: {pack.name} lists it, so it gets that pack's grounds and kinds too."))
    elif "pack" in keys:
        _tell(Problem(str(target), f'has pack = "{keys["pack"]}", to keep its rules.'))
    if "rules" in keys:
        _tell(Problem(str(target), f"holds the rules that it had from {origin.name}, but no models or sounds."))


def _tell(note: Problem) -> None:
    print(note, file=sys.stderr)


def _export(level: Level, target: Path, force: bool, inputs: list[Path]) -> None:
    from game.scene.pack_art import load_art
    from game.scene.tileset import draw_tileset

    colours = own_colours(level)
    image = target.with_name(f"{target.stem}-tiles.png")
    picture = io.BytesIO()
    if len(colours) > MAX_COLOURS:
        raise InputError(
            Problem(str(target), f"would need {len(colours):,} colour tiles, and the limit is {MAX_COLOURS:,}.")
        )
    draw_tileset(load_art(level.rules), level.rules.grounds, colours).save(picture, "PNG")
    if not (image.is_file() and image.read_bytes() == picture.getvalue()):
        refuse_to_replace_input(image, inputs)
        refuse_to_overwrite(image, force)
    values = map_values(level, image.name)
    write_bytes(image, picture.getvalue())  # first, so that a failure leaves no map without its picture
    write_bytes(target, as_xml(values) if target.suffix.lower() in (".tmx", ".xml") else json.dumps(values).encode())
