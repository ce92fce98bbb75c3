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

from game.base.problems import InputError, Problem, printable, quoted
from game.base.reading import is_file
from game.cli.destinations import Destination, destination_for
from game.cli.inputs import files_of, tell_of_import
from game.cli.status import FINE
from game.content.draft import Draft
from game.content.heightmap import import_heightmap
from game.content.level import Level
from game.content.level_file import LEVEL_FORMAT
from game.content.level_text import level_text
from game.content.moving import art_name_at, art_to_carry, keys_over, keys_to_carry, nearest_known_pack
from game.content.opening import open_draft
from game.content.packs.finding import pack_around, place_in
from game.content.packs.pack import classic_rules
from game.content.rules import CLASSIC
from game.content.tiled.exporting import MAX_COLOURS, as_xml, map_values, own_colours
from game.content.tiled.importing import is_tiled
from game.content.toml.writing import sections
from game.design.art_copying import art_copy
from game.design.outputs import refuse_to_replace_input
from game.editor.toml_edits import Editable
from game.record.opening import locate

_PICTURES = (".png", ".tif", ".tiff", ".bmp", ".jpg", ".jpeg")


def convert(options: Namespace) -> int:
    source = locate(options.file, options.level)
    to = destination_for(Path(options.output), source, options.force)
    with Console(stderr=True).status("Converting"):
        draft = _draft_of(source, to, options)
        tell_of_import(draft)
        refuse_to_replace_input(to.level, files_of(draft))
        level = draft.sound_level()
        keys: dict[str, Any] = {}
        if (data := _copy_of_map(draft, to)) is None:
            keys = _rule_keys(draft, to) | _art_key(draft, to)
            level = replace(level, source=level.source | keys)
            data = _export(level, to) if is_tiled(to.level) else _level_file(keys, draft, level, to)
        to.write(data, nearest_known_pack(level).id, options.force, files_of(draft))
    _tell_of_rules(level, to, keys)
    print(printable(f"Wrote {to.level}: {level.terrain.width}×{level.terrain.height} tiles."), file=sys.stderr)
    return FINE


def _draft_of(source: Path, to: Destination, options: Namespace) -> Draft:
    if source.suffix.lower() in _PICTURES:
        text = import_heightmap(source, options.size, options.heights or (0, 24), options.sea_level, _tell)
        pack = None if to.is_new_pack else pack_around(to.level)
        return Draft(text, pack.rules if pack else classic_rules(), str(source), source.stem)
    if (options.size, options.heights, options.sea_level) != (None, None, None):
        raise InputError(
            Problem(str(source), "is not a picture, and --size, --heights and --sea-level are for heightmaps.")
        )
    return open_draft(source)


def _rule_keys(draft: Draft, to: Destination) -> dict[str, Any]:
    level = draft.level
    if not to.lists_it:
        return keys_to_carry(level, to.level)
    chose_none = draft.imported and not draft.imported.is_ours and level.rules.origin.id == CLASSIC
    return {} if to.pack and chose_none else keys_over(level, to.pack or nearest_known_pack(level))


def _art_key(draft: Draft, to: Destination) -> dict[str, Any]:
    """The art's files are added to those of the destination."""
    files = art_to_carry(draft)
    if files is None:
        return {"art": None} if "art" in draft.level.source else {}
    if is_tiled(to.level) or (to.is_loose and draft.imported):
        where = "a .toml in the pack" if to.pack else "a pack: a folder's name, or a .zip"
        _tell(Problem(draft.file, f"its tile art stays behind. To keep it, convert to {where}."))
        return {}
    if to.is_loose:
        return {"art": art_name_at(files.map, to.level)}
    if not is_file(files.map):
        _tell(Problem(draft.file, f"warning: its art map {files.map} is missing, so the copy has no art."))
        return {"art": None}
    copy = art_copy(files, to.level.stem, to.contents)
    to.files.update(copy.files)
    return {"art": copy.name_in(to.name)}


def _copy_of_map(draft: Draft, to: Destination) -> bytes | None:
    """A map with art of its own goes into a pack as it is, where an export would lose that."""
    files = art_to_carry(draft) if draft.imported and to.pack and is_tiled(to.level) else None
    if files is None or _is_xml(files.map) != _is_xml(to.level):
        return None
    to.files.update(art_copy(files, to.level.stem, to.contents, to.name).files)
    _tell(Problem(draft.file, "is copied as it is, with its art, and plays by the pack's rules there."))
    return to.files.pop(to.name)


def _level_file(keys: dict[str, Any], draft: Draft, level: Level, to: Destination) -> bytes:
    text = _text_with(keys, draft.text, level)
    if to.pack and to.lists_it:  # one broken level would keep the whole pack from being zipped
        Draft(text, to.pack.rules, f"{draft.file} (by the rules of {to.pack.name})").sound_level()
    return text.encode(errors="replace")


def _text_with(keys: dict[str, Any], text: str, level: Level) -> str:
    """Its comments stay, unless it is spelled in a way that can't be edited."""
    with suppress(InputError):
        if keys and "format" in level.source:
            text = Editable(text).set(("format",), LEVEL_FORMAT)
        for key in filter(keys.__contains__, ("pack", "art", "landscape")):
            text = Editable(text).set((key,), keys[key])
        if "rules" in keys:
            text = (
                Editable(text).remove([("rules",)]).rstrip("\n") + "\n" + sections(("rules",), keys["rules"], depth=2)
            )
        return text
    return level_text(level.terrain, {key: value for key, value in level.source.items() if value is not None})


def _tell_of_rules(level: Level, to: Destination, keys: dict[str, Any]) -> None:
    origin = level.rules.origin
    pack = None if to.is_new_pack else pack_around(to.level)
    if pack and pack.origin != origin and place_in(pack, to.level) is not None:
        if "rules" in keys or not to.lists_it:
            _tell(
                Problem(str(to.level), f"warning: {pack.name} lists it, so it gets that pack's grounds and kinds too.")
            )
    elif "pack" in keys:
        _tell(Problem(str(to.level), f'has pack = "{keys["pack"]}", to keep its rules.'))
    if "rules" in keys:
        _tell(Problem(str(to.level), f"holds the rules that it had from {origin.name}, but no models or sounds."))
    if "landscape" in keys:
        lack = f"its landscape {quoted(level.landscape)} stays behind with {origin.name}"
        _tell(Problem(str(to.level), f'{lack}, so it has "{keys["landscape"]}".'))


def _tell(note: Problem) -> None:
    print(note, file=sys.stderr)


def _is_xml(path: Path) -> bool:
    return path.suffix.lower() in (".tmx", ".xml")


def _export(level: Level, to: Destination) -> bytes:
    """Its pictures are added to the files of the destination."""
    from game.scene.pack_art import load_art
    from game.scene.tileset import draw_pictures

    if (colours := len(own_colours(level))) > MAX_COLOURS:
        raise InputError(
            Problem(str(to.level), f"would need {colours:,} colour tiles, and the limit is {MAX_COLOURS:,}.")
        )
    image = f"{to.level.stem}-tiles.png"
    for name, picture in draw_pictures(load_art(level.rules), level, image).items():
        picture.save(data := io.BytesIO(), "PNG")
        to.files[Path(to.name).with_name(name).as_posix()] = data.getvalue()
    values = map_values(level, image)
    return as_xml(values) if _is_xml(to.level) else json.dumps(values).encode()
