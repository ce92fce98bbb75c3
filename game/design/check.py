"""Finds the mistakes of a level or a pack. An error is reported only where no way of playing gets round it."""

import os
from contextlib import suppress
from pathlib import Path

from game.base.problems import InputError, Problem
from game.content.draft import Draft
from game.content.map_art_source import art_map_of
from game.content.opening import open_draft
from game.content.packs.finding import pack_around, pack_or_its_base
from game.content.packs.pack import Pack
from game.design.checks.level_art import art_map_findings
from game.design.checks.naming import naming_findings
from game.design.checks.pack_files import Usage, art_errors, file_findings
from game.design.checks.playability import playability_findings


def check_pack(pack: Pack) -> list[Problem]:
    used = Usage()
    art_maps = set()
    try:
        findings = naming_findings(pack)
    except InputError as error:  # without its rules, none of its levels can be read
        findings = list(error.problems)
    else:
        for path in pack.levels:
            try:
                findings += check_draft(draft := open_draft(path), pack)
                findings += art_errors(pack, draft.level.rules)
                used.add(pack, draft.level)
                art_maps.add(os.path.realpath(art_map_of(draft.level) or path))
            except InputError as error:
                findings += error.problems
    findings += art_errors(pack)
    of_files = () if pack.manifest.built_in else file_findings(pack, used)
    findings += (
        each for each in of_files if each.code != "unlisted-level" or os.path.realpath(each.file) not in art_maps
    )
    return list(dict.fromkeys(findings))


def check_file(path: Path) -> list[Problem]:
    try:
        draft = open_draft(path)
    except InputError as error:
        return list(error.problems)
    pack = pack_around(path)  # which names its files as the path does
    if pack is None or pack.origin != draft.rules.origin:
        pack = pack_or_its_base(draft.rules.origin)
    findings = check_draft(draft, pack)
    with suppress(InputError):  # a level without land is among the findings
        findings += [] if pack.manifest.built_in else art_errors(pack, draft.level.rules)
    return findings


def check_draft(draft: Draft, pack: Pack | None = None) -> list[Problem]:
    """`pack` is the one that its rules come from, if that is at hand."""
    try:
        findings = [*draft.document.problems, *playability_findings(draft), *art_map_findings(draft)]
        findings += naming_findings(pack or pack_or_its_base(draft.rules.origin), draft)
    except InputError as error:
        return list(error.problems)
    findings += draft.imported.warnings if draft.imported else []
    return sorted(findings, key=lambda finding: (finding.file != draft.file, finding.file, finding.line or 0))
