"""Warnings about a level's art map. Without it the level is shown in the game's own look."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from game.base.problems import Problem, quoted
from game.base.reading import is_file
from game.base.watching import Stamps, stamps_of
from game.content.draft import Draft
from game.content.map_art_source import MapSources, art_map_files, sources_of
from game.content.tiled.files import MapFiles
from game.design.checks.places import WARNING, finding_at

_last_read: dict[Path, tuple[Stamps, MapSources]] = {}


def art_map_findings(draft: Draft) -> Iterator[Problem]:
    level = draft.level
    if not level.art or draft.imported:  # which has its own warnings
        return
    files = art_map_files(level)
    if files is None or not is_file(files.map):
        message = f"there is no art map {quoted(level.source['art'])}, so the game's own look is shown."
        yield finding_at(draft.document, ("art",), "no-art", f"{message} Name it from this file.", None, WARNING)
        return
    sources = _sources(files)
    if sources.error:
        yield from (replace(problem, code="no-art", severity=WARNING) for problem in sources.error.problems)
        return
    for mention in {mention.path: mention for mention in sources.mentions}.values():
        if not is_file(mention.path):
            message = f"its {mention.what} is missing: there is no file at {mention.path}"
            yield Problem(str(mention.holder), message, code="no-art", severity=WARNING)


def _sources(files: MapFiles) -> MapSources:
    """The editor checks its level after every stroke, and a large map is slow to read."""
    stamps, sources = _last_read.get(files.map, ({}, None))
    if sources is None or sources.error or stamps != stamps_of(sources.files):
        sources = sources_of(files)
        _last_read.clear()
        _last_read[files.map] = stamps_of(sources.files), sources
    return sources
