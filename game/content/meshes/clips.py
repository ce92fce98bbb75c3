"""Finds a model's idle, walk, attack and fall among its clips, and bakes them into poses."""

import re
from collections.abc import Mapping

import numpy as np

from game.base.arrays import Array
from game.content.looks import Use
from game.content.meshes.source import SourceModel
from game.content.models import Clip

ACTIONS = ("idle", "walk", "attack", "fall")

_SHOOTING = ("shoot", "shot", "shooting", "fire", "bow", "ranged", "throw", "spellcast", "cast")
_STRIKING = ("attack", "attacking", "melee", "slash", "chop", "swing", "strike", "stab", "punch", "bite", "kick")
_WORDS = {  # the likeliest first
    "idle": ("idle", "idling", "stand", "survey", "breathe", "breathing", "wait", "rest", "hover", "static"),
    "walk": ("walk", "walking", "run", "running", "jog", "move", "trot", "gallop", "sprint", "fly", "flying", "swim"),
    "attack": _STRIKING + _SHOOTING,
    "fall": ("death", "die", "dying", "dead", "defeat", "fall"),  # where there is a "die", "fall" is through the air
}
# Words that make a clip a special case of what it is otherwise called.
_ASIDE = re.compile(
    r"jump|sit|sitting|lie|crouch|block|back|backwards?|strafe|wheelchair|pose|reload|aiming|up|hit|react|spin\w*"
)
_LESS_USUAL = ("2h", "dualwield", "unarmed", "left", "both", "kick", "spellcast")
_POSES_A_SECOND = 15
_FEWEST_POSES = 4
_MOST_POSES = 24
_USUAL_POINTS = 1_500_000  # of all a model's poses; a denser model gets fewer poses


def actions_of(use: Use) -> tuple[str, ...]:
    return ACTIONS if use.is_unit else ("idle",)


def chosen_clips(clips: Mapping[str, float], use: Use, named: Mapping[str, str]) -> dict[str, str]:
    """By action. `named` are the designer's choices, of which an empty one means none."""
    words = _WORDS | ({"attack": _SHOOTING + _STRIKING} if use.role == "shooter" else {})
    chosen = {action: _likeliest(clips, words[action]) for action in ACTIONS}
    if len(clips) == 1 and (use.role == "building" or (use.is_unit and not any(chosen.values()))):
        chosen["walk" if use.is_unit else "idle"] = next(iter(clips))
    return {action: name for action, name in (chosen | dict(named)).items() if name and action in actions_of(use)}


def _likeliest(clips: Mapping[str, float], wanted: tuple[str, ...]) -> str:
    ranks = {}
    for name, seconds in clips.items():
        words = _words_in(name)
        places = [place for place, word in enumerate(wanted) if word in words]
        aside = any(map(_ASIDE.fullmatch, words))
        if places and not (aside and seconds):
            ranks[name] = (not seconds, places[0], sum(word in _LESS_USUAL for word in words), len(words))
    return min(ranks, key=ranks.__getitem__, default="")


def _words_in(name: str) -> list[str]:
    own = name.rpartition("|")[2] if re.search(r"\|(?!.*(?i:layer|take))", name) else name  # without its armature's
    return re.findall(r"\dh\b|[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", own).lower())


def planned_clips(source: SourceModel, chosen: Mapping[str, str]) -> dict[str, Clip]:
    """Their poses follow the one in which it stands still."""
    most = min(max(_USUAL_POINTS // max(len(source.vertices) * len(chosen), 1), _FEWEST_POSES), _MOST_POSES)
    clips = {}
    first = 1
    for action, name in chosen.items():
        seconds = source.clips[name]
        count = min(max(round(seconds * _POSES_A_SECOND), _FEWEST_POSES), most) if seconds else 1
        clips[action] = Clip(first, count, max(seconds, 1 / _POSES_A_SECOND))
        first += count
    return clips


def baked(source: SourceModel, chosen: Mapping[str, str], clips: Mapping[str, Clip], on_the_spot: bool) -> Array:
    """[pose, vertex, 3]. With `on_the_spot` no clip but the fall carries it away, since the game moves it."""
    poses = np.empty((1 + sum(clip.count for clip in clips.values()), len(source.vertices), 3), np.float32)
    middle = source.vertices.mean(axis=0)  # taken off, or a model far from its origin would lose digits
    poses[0] = (source.pose(chosen["idle"], 0) if "idle" in chosen else source.vertices) - middle
    for action, clip in clips.items():
        name = chosen[action]
        run = poses[clip.first : clip.first + clip.count]
        shares = np.linspace(0, 1, clip.count, endpoint=action in ("attack", "fall"))
        for pose, share in zip(run, shares.tolist(), strict=True):
            pose[:] = source.pose(name, share * source.clips[name]) - middle
        if on_the_spot and action != "fall":
            end = source.pose(name, source.clips[name]) - middle
            run -= np.outer(shares, (end - run[0]).mean(axis=0) * (1, 0, 1))[:, None]
    if on_the_spot and "idle" not in clips and (walk := clips.get("walk")):
        # Its rest pose may have its arms spread, so it stands as it does in mid-stride.
        run = poses[walk.first : walk.first + walk.count]
        poses[0] = run[run[..., ::2].var(axis=1).sum(axis=1).argmin()]
    return poses
