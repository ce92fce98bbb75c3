"""Makes a model for the game from one that another program wrote."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from game.base.arrays import Mask
from game.base.problems import InputError, Problem
from game.content.looks import Use
from game.content.meshes.clips import baked, chosen_clips, planned_clips
from game.content.meshes.detail import part_of
from game.content.meshes.fitting import fitted, folded, top_of_middle
from game.content.meshes.hiding import shown_pieces
from game.content.meshes.opening import Opened
from game.content.meshes.painting import shared
from game.content.meshes.solids import normals, shape_triangles
from game.content.meshes.source import Piece
from game.content.meshes.sprite_file import SPRITE_SUFFIX
from game.content.meshes.surfaces import areas_of, welded
from game.content.models import Clip, Mesh, Model, Part, mesh_of

_FOUNDATION = 0.55  # deep, as our own buildings' are
_FOUNDATION_COLOUR = 0xA29E98
_GROUND_FLOOR = 0.06  # the height up to which its outline is the foundation's
_CLEAR_OF_THE_GROUND = 0.02
_BRIDGE_DECK = 0.1  # above the water, as our own is
_HIGHEST_DECK = 0.6
_STILL = 1e-3  # tiles that a vertex may stray and count as still
_JOINS = {"wall": ("any wall", "any gate"), "gate": ("any wall", "any gate"), "way": ("any way", "any gate")}


@dataclass(frozen=True, eq=False)
class Plan:
    """What is to be made of a file, from which its cost is known before the work is done."""

    opened: Opened
    use: Use
    pieces: Sequence[Piece]  # those that are shown
    chosen: Mapping[str, str]  # the clip for each action
    clips: Mapping[str, Clip]  # those that it plays

    @property
    def triangles(self) -> int:
        return sum(len(piece.faces) for piece in self.pieces)

    @property
    def posed_vertices(self) -> int:
        return len(self.opened.source.vertices) * sum(clip.count for clip in self.clips.values())


def plan(opened: Opened, use: Use) -> Plan:
    source, settings = opened.source, opened.settings
    pieces = shown_pieces(source.pieces, settings.hide, settings.show, use.role == "shooter")
    textures = {texture: shared(texture) for texture in {piece.texture for piece in pieces} if texture}
    pieces = [replace(piece, texture=piece.texture and textures[piece.texture]) for piece in pieces]
    chosen = chosen_clips(source.clips, use, settings.clips)
    plays = use.is_unit or (use.role == "building" and "idle" in chosen and source.clips[chosen["idle"]] > 0)
    return Plan(opened, use, pieces, chosen, planned_clips(source, chosen) if plays else {})


def imported(plan: Plan) -> Model:
    use, settings = plan.use, plan.opened.settings
    sprite = plan.opened.path.suffix.lower() == SPRITE_SUFFIX
    mesh, two_sided = _surface(plan)
    turn = settings.turn
    if turn is None and use.is_unit and any(name.startswith("animation.") for name in plan.chosen.values()):
        turn = 180  # Blockbench names its clips so, and its creatures face -z
    mesh = fitted(mesh, use, turn, settings.scale, sprite)
    is_flat = bool(mesh.poses[0, :, 1].max() < _GROUND_FLOOR)
    if is_flat or use.role == "way":
        mesh = _lifted(mesh, _CLEAR_OF_THE_GROUND)
    if use.role == "way" and use.on == "water" and not sprite:  # its piers go into the water
        mesh = _lifted(mesh, min(_BRIDGE_DECK - top_of_middle(mesh.triangles), 0))
    unlifted = mesh
    mesh = _lifted(mesh, settings.lift)
    stands = use.role in ("building", *_JOINS) and not sprite
    model = Model((), draped=is_flat, imported=True, sprite=sprite, clips=plan.clips)
    if sprite:
        model = replace(model, mirrors=use.is_unit or use.role == "missile")
    if sprite and use.role == "building":
        mesh = folded(mesh)
        two_sided = np.ones(len(mesh.faces), bool)
    if stands:
        joins = _JOINS.get(use.role, ()) + ("shore",) * (use.on == "water" and use.role == "way")
        deck = max(top_of_middle(mesh.triangles, _HIGHEST_DECK), 0) if use.role == "way" else 0
        model = replace(model, draped=use.on != "level" or is_flat, joins=joins, aligns=bool(joins), deck=deck)
    model = replace(model, **settings.placing)
    parts = [part_of(mesh, two_sided, "clips")] if use.is_unit else _still_and_moving(mesh, two_sided)
    if stands and not model.draped:
        parts.append(_foundation(unlifted))
    return replace(model, parts=tuple(parts), bends=model.aligns and use.role in ("wall", "way") and use.on != "water")


def _lifted(mesh: Mesh, height: float) -> Mesh:
    return replace(mesh, poses=mesh.poses + np.array([0, height, 0], np.float32))


def _surface(plan: Plan) -> tuple[Mesh, Mask]:
    if plan.triangles:
        mesh, two_sided = welded(plan.pieces, baked(plan.opened.source, plan.chosen, plan.clips, plan.use.is_unit))
        if np.isfinite(mesh.poses).all() and areas_of(mesh.triangles).sum() > 0:
            return mesh, two_sided
    raise InputError(Problem(str(plan.opened.path), "has no surface to show. Export it as a mesh, with its faces."))


def _still_and_moving(mesh: Mesh, two_sided: Mask) -> list[Part]:
    """Apart, so that a mill's walls stay on the canvas while its sails turn."""
    moves = (np.ptp(mesh.poses, axis=0).max(axis=1) > _STILL)[mesh.faces].any(axis=1)
    halves = ((replace(mesh, poses=mesh.poses[:1]), ~moves, "none"), (mesh, moves, "clips"))
    return [part_of(whole.only(which), two_sided[which], motion) for whole, which, motion in halves if which.any()]


def _foundation(mesh: Mesh) -> Part:
    points = mesh.poses[0][mesh.poses[0, :, 1] < _GROUND_FLOOR].astype(np.float64)
    low, high = points.min(axis=0), points.max(axis=0)
    low[1], high[1] = -_FOUNDATION, -_CLEAR_OF_THE_GROUND / 2
    box = (shape_triangles("box", 4, (1, 1)) + np.array([0.5, 0, 0.5])) * (high - low) + low
    box = box[normals(box)[:, 1] >= 0]
    return Part(mesh_of(box, np.full(len(box), _FOUNDATION_COLOUR, np.uint32), np.zeros(len(box), bool)))
