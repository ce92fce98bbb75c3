"""The files that decide a level's rules, and the landscapes that it may name."""

from collections.abc import Iterator
from pathlib import Path

from game.content.packs.contents import MANIFEST
from game.content.packs.finding import pack_or_its_base
from game.content.packs.library import installed_paths
from game.content.packs.manifest import DEEPEST_LEVEL, LANDSCAPES
from game.content.rules import PackOrigin


def rule_files(origin: PackOrigin, level: Path | None) -> Iterator[Path]:
    """Also those that don't exist yet."""
    for pack in pack_or_its_base(origin).chain:
        for name in (MANIFEST, "rules.toml", LANDSCAPES):
            yield pack.manifest.contents.find(name) or pack.root / name
    if level:
        yield from (folder / MANIFEST for folder in level.resolve().parents[: DEEPEST_LEVEL + 1])


def installed_manifests() -> Iterator[Path]:
    """Any of them may be a base, or the pack that a level names."""
    return (path / MANIFEST for path in installed_paths())
