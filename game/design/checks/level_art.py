"""Warnings about a level's art map. Without it the level is shown in the game's own look."""

from collections.abc import Iterator
from dataclasses import replace

from game.base.problems import Problem, quoted
from game.base.reading import is_file
from game.content.draft import Draft
from game.content.map_art_source import art_map_files, sources_of
from game.design.checks.places import WARNING, finding_at


def art_map_findings(draft: Draft) -> Iterator[Problem]:
    level = draft.level
    if not level.art or draft.imported:  # which has its own warnings
        return
    files = art_map_files(level)
    if files is None or not is_file(files.map):
        message = f"there is no art map {quoted(level.source['art'])}, so the game's own look is shown."
        yield finding_at(draft.document, ("art",), "no-art", f"{message} Name it from this file.", None, WARNING)
        return
    sources = sources_of(files)
    if sources.error:
        yield from (replace(problem, code="no-art", severity=WARNING) for problem in sources.error.problems)
        return
    for mention in {mention.path: mention for mention in sources.mentions}.values():
        if not is_file(mention.path):
            message = f"its {mention.what} is missing: there is no file at {mention.path}"
            yield Problem(str(mention.holder), message, code="no-art", severity=WARNING)
