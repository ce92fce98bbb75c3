"""The `model` command."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from game.base.problems import InputError, Problem, printable
from game.base.writing import write_bytes
from game.cli.status import FINE
from game.content.looks import Use
from game.content.meshes.clips import ACTIONS, chosen_clips
from game.content.meshes.hiding import shown_pieces
from game.content.meshes.importing import imported, plan
from game.content.meshes.model_file import beside, describe
from game.content.meshes.opening import IMPORTED_SUFFIXES, Opened, is_toml, open_model
from game.content.meshes.settings_file import Settings, clip_called, no_such_clip
from game.content.meshes.source import Piece, SourceModel
from game.content.models import Model
from game.content.packs.art_files import solids_in
from game.content.packs.finding import pack_around
from game.content.packs.model_files import ModelFile
from game.content.packs.pack import Pack, built_in_pack
from game.design.outputs import PICTURE, checked_output, refuse_to_replace_input

_PICTURE_SIDE = 512
_MOST_NODES = 200


def model(options: Namespace) -> int:
    path = Path(options.file)
    output = checked_output(options.output, PICTURE) if options.output else None
    pack = (pack_around(path) if is_toml(path) else None) or built_in_pack("frontier")
    namesake = _namesake(path, pack) if is_toml(path) else None
    solids = solids_in(ModelFile(path, namesake, pack.manifest.contents), pack.palette)
    opened = Opened(path, _as_source(solids), Settings()) if solids else open_model(path, namesake, beside)
    clip = _clip(options, opened.source)
    for warning in opened.source.warnings:
        print(replace(warning, message=f"warning: {warning.message}"), file=sys.stderr)
    if output:
        refuse_to_replace_input(output, [path, opened.path, *opened.source.files])
        write_bytes(output, _picture(solids or _posed(opened, clip, options.at or 0.0), pack))
    facts = describe(opened.source, clip, options.at or 0.0)
    print(json.dumps(facts) if options.json else "\n".join(map(printable, _in_words(opened, facts))))
    return FINE


def _namesake(path: Path, pack: Pack) -> Path | None:
    found = pack.model_files.find(path.stem)
    if found and found.path.absolute() == path.absolute():
        return found.namesake
    others = (other for other in path.parent.glob("*") if other.stem.lower() == path.stem.lower())
    by_suffix = {other.suffix.lower(): other for other in others}
    return next((by_suffix[suffix] for suffix in IMPORTED_SUFFIXES if suffix in by_suffix), None)


def _as_source(solids: Model) -> SourceModel:
    triangles = np.concatenate([part.mesh.triangles for part in solids.parts])
    vertices = triangles.reshape(-1, 3)
    piece = Piece((), np.arange(len(vertices)).reshape(-1, 3), np.zeros(len(triangles), np.uint32))
    return SourceModel(vertices, (piece,), {}, lambda clip, seconds: vertices)


def _clip(options: Namespace, source: SourceModel) -> str | None:
    """One of its own names, or else what the game would play for an action."""
    if options.clip is None:
        if options.at is not None:
            raise InputError(Problem("tilehold", "--at is a time in a clip. Name one with --clip."))
        return None
    known = list(source.clips)
    clip = clip_called(options.clip, known) or chosen_clips(source.clips, Use("unit"), {}).get(options.clip.lower())
    if not clip:
        raise InputError(Problem(options.file, no_such_clip(options.clip, known)))
    return clip


def _posed(opened: Opened, clip: str | None, seconds: float) -> Model:
    if clip is not None:
        still = replace(opened.source, vertices=opened.source.pose(clip, seconds), clips={})
        opened = Opened(opened.path, still, replace(opened.settings, clips={}))
    return imported(plan(opened, Use()))


def _picture(shown: Model, pack: Pack) -> bytes:
    from game.scene.art import Art
    from game.scene.icons import IconRenderer

    if shown.imported:
        shown = replace(shown, parts=tuple(replace(part, coarser=()) for part in shown.parts))
    picture = io.BytesIO()
    Image.fromarray(IconRenderer(Art(pack.palette, {"it": shown})).draw("it", _PICTURE_SIDE)).save(picture, "PNG")
    return picture.getvalue()


def _in_words(opened: Opened, facts: dict[str, Any]) -> Iterator[str]:
    source, settings = opened.source, opened.settings
    width, height, depth = np.subtract(facts["high"], facts["low"])
    yield f"{opened.path}: {facts['triangles']:,} triangles, {width:.4g} wide, {height:.4g} tall and {depth:.4g} deep"
    if textures := dict.fromkeys(piece.texture for piece in source.pieces if piece.texture):
        yield "Textures: " + ", ".join("{1}x{0}".format(*texture.pixels.shape) for texture in textures)
    shown = shown_pieces(source.pieces, settings.hide, settings.show, shoots=False)
    hidden = dict.fromkeys(source.pieces)
    for piece in shown:
        del hidden[piece]
    for label, pieces in (("Nodes", shown), ("Hidden nodes", list(hidden))):
        if names := list(dict.fromkeys(piece.names[0] for piece in pieces if piece.names)):
            more = f" and {len(names) - _MOST_NODES:,} more" if len(names) > _MOST_NODES else ""
            yield f"{label}: {', '.join(names[:_MOST_NODES])}{more}"
    if source.clips:
        yield "Clips: " + ", ".join(f"{name} ({seconds:.3g} s)" for name, seconds in source.clips.items())
        unit, shooter, building = (
            chosen_clips(source.clips, Use(r), settings.clips) for r in ("unit", "shooter", "building")
        )
        yield "As a unit: " + ", ".join(f"{action} = {unit.get(action, 'none')}" for action in ACTIONS)
        if shooter.get("attack") != unit.get("attack"):
            yield f"As a unit that shoots: attack = {shooter['attack']}"
        yield f"As a building: idle = {building.get('idle', 'none')}"
