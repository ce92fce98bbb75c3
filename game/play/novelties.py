"""What a level has that the earlier levels of its pack did not."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cachetools import LRUCache, cached

from game.base.problems import InputError
from game.base.reading import decode_text, read_bytes
from game.content.draft import Draft
from game.content.kinds import Kind
from game.content.level import Level
from game.content.opening import open_draft
from game.content.packs.finding import pack_or_its_base, place_in
from game.content.packs.pack import Pack
from game.content.tiled.importing import is_tiled
from game.shell.cards.levels import described
from game.shell.cards.picture_cache import stamp_of

_MOST_SHOWN = 4
_MOST_LEVELS = 24  # that are read, the latest first
_LARGEST = 150_000  # bytes of a level that is read


@dataclass(frozen=True)
class _Kinds:
    """By name, in the rules' order."""

    buildings: tuple[str, ...]
    soldiers: tuple[str, ...]
    enemies: tuple[str, ...]


def novelties(level: Level, path: Path | None) -> list[Kind]:
    """A few, with the enemies last. An earlier level that is broken or huge is passed over."""
    pack = pack_or_its_base(level.rules.origin)
    place = place_in(pack, path) if path else _place_by_name(pack, level)
    read = (_kinds_in(pack, each) for each in pack.levels[: place or 0][-_MOST_LEVELS:])
    if not (earlier := list(filter(None, read))):
        return []
    rules, here = level.rules, _kinds_of(level)
    own: list[Kind] = [rules.buildings[n] for n in here.buildings if not any(n in e.buildings for e in earlier)]
    own += [rules.units[name] for name in here.soldiers if not any(name in each.soldiers for each in earlier)]
    enemies = [rules.units[name] for name in here.enemies if not any(name in each.enemies for each in earlier)]
    own = own[: _MOST_SHOWN - min(len(enemies), _MOST_SHOWN // 2)]
    return [*own, *enemies][:_MOST_SHOWN]


def _place_by_name(pack: Pack, level: Level) -> int | None:
    """For a game out of a save."""
    for place, path in enumerate(pack.levels):
        with suppress(InputError):
            if described(path).name == level.name:
                return place
    return None


@cached(LRUCache(64), lambda pack, path: (stamp_of(path), stamp_of(pack.root / "rules.toml")))
def _kinds_in(pack: Pack, path: Path) -> _Kinds | None:
    with suppress(InputError):
        if len(data := read_bytes(path)) <= _LARGEST:
            draft = open_draft(path) if is_tiled(path) else Draft(decode_text(path, data), pack.rules, str(path))
            return _kinds_of(draft.level)
    return None


def _kinds_of(level: Level) -> _Kinds:
    rules = level.rules
    without = level.lacking
    bases = {kind.name for kind in rules.buildable if kind.own} - without
    bases |= {each.kind for each in level.buildings if rules.building_kind(each.kind, each.side).own}
    had = [
        kind
        for kind in rules.buildings.values()
        if kind.name in bases or (kind.upgrade_of in bases and kind.name not in without)
    ]
    trained = {name for kind in had for name in kind.trains}
    return _Kinds(
        tuple(kind.name for kind in had if (kind.buildable or kind.upgrade_of) and kind.name not in without),
        tuple(name for name in rules.units if name in trained),
        tuple(name for name, kind in rules.units.items() if name in level.enemies and kind.enemy),
    )
