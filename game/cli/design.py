"""The level designer's commands."""

import json
import os
import secrets
import sys
from argparse import Namespace
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from game.base.folders import is_side_file
from game.base.problems import InputError, Problem, printable, quoted, suggestion
from game.base.reading import read_bytes
from game.base.writing import write_bytes
from game.cli.status import FINDING, FINE
from game.content.packs.contents import MANIFEST
from game.content.packs.finding import pack_around, place_in
from game.content.packs.pack import Pack, built_in_pack
from game.design.check import check_file, check_pack
from game.design.generator import generate_level
from game.design.lands import LANDS, generate_land
from game.design.outputs import refuse_side_file_name
from game.record.archive import is_archive
from game.record.opening import locate, locate_pack, open_game

Target = Path | Pack | InputError  # of a check


def new(options: Namespace) -> int:
    path = Path(options.output)
    seed = secrets.randbelow(10**6) if options.seed is None else options.seed
    refuse_side_file_name(path)
    refuse_to_overwrite(path, options.force)
    pack = pack_around(path) if options.land is not None or options.landscape else None
    landscapes = (pack or built_in_pack()).rules.landscapes
    if options.landscape and options.landscape not in landscapes:
        raise _unknown("landscape", options.landscape, landscapes, "land", LANDS)
    if options.land is None:
        text = generate_level(options.size, seed, options.landscape)
    elif options.land in LANDS:
        text = generate_land(options.land, options.size, seed, options.landscape, pack=pack)
    else:
        raise _unknown("land", options.land, LANDS, "landscape", landscapes)
    write_bytes(path, text.encode())
    print(printable(f"Wrote {path} from seed {seed}. Open it with: tilehold edit {path}"), file=sys.stderr)
    if pack and place_in(pack, path) is None:
        print(printable(f"It has the rules of {pack.name}. List it in {pack.root / MANIFEST}"), file=sys.stderr)
    return FINE


def _unknown(option: str, word: str, known: Collection[str], other: str, others: Collection[str]) -> InputError:
    """The two options are easily taken for each other."""
    advice = f"That is a {other}: write --{other} {word}." if word in others else suggestion(word, known)
    return InputError(Problem(f"--{option}", f"unknown {option} {quoted(word)}. {advice}"))


def refuse_to_overwrite(path: Path, force: bool) -> None:
    if os.path.lexists(path) and not force:
        raise InputError(Problem(str(path), "already exists. Choose another name, or add --force to replace it."))


def check(options: Namespace) -> int:
    levels = 0
    findings: list[Problem] = []
    for name in options.files:
        for target in [locate(name, options.level)] if options.level else _targets(name):
            levels += len(target.levels) if isinstance(target, Pack) else isinstance(target, Path)
            findings += _findings_of(target)
            if _hides_its_levels(target):
                print(printable(f"{name}: its levels can be checked once its own files are mended."), file=sys.stderr)
    return FINDING if print_findings(list(dict.fromkeys(findings)), levels, options.json) else FINE


def print_findings(findings: list[Problem], levels: int, as_json: bool = False) -> int:
    """Returns the number of errors."""
    if as_json:
        keys = ("file", "severity", "code", "message", "line", "tile")
        print(json.dumps([{key: getattr(finding, key) for key in keys} for finding in findings]))
    else:
        for finding in findings:
            print(replace(finding, message=f"{finding.severity}: {finding.message} [{finding.code}]"))
    errors = sum(finding.severity == "error" for finding in findings)
    print(f"Levels: {levels}. Errors: {errors}. Warnings: {len(findings) - errors}.", file=sys.stderr)
    return errors


def _targets(name: str) -> list[Target]:
    """In a folder, each pack counts as one."""
    if pack := _pack_or_its_mistake(name):
        return [pack]
    path = locate(name)
    if not path.is_dir():
        return [path]
    inner = sorted(path.rglob("*"))
    roots = {each.parent for each in inner if each.name.lower() == MANIFEST}
    found: list[Target] = [*filter(None, (_pack_or_its_mistake(str(root)) for root in sorted(roots)))]
    found += [each for each in inner if roots.isdisjoint(each.parents) and each.is_file() and _holds_a_level(each)]
    if not found:
        raise InputError(Problem(str(path), "there is no level in this folder."))
    return found


def _pack_or_its_mistake(name: str) -> Pack | InputError | None:
    """A mistake in pack.toml is a finding. A zip that can't be opened is input that can't be used."""
    try:
        return locate_pack(name)
    except InputError as error:
        if any(problem.line is None for problem in error.problems):
            raise
        return error


def _hides_its_levels(target: Target) -> bool:
    """It is a pack whose pack.toml or rules can't be read."""
    try:
        return isinstance(target, InputError) or (isinstance(target, Pack) and not target.rules)
    except InputError:
        return True


def _findings_of(target: Target) -> list[Problem]:
    if isinstance(target, InputError):
        return list(target.problems)
    return check_pack(target) if isinstance(target, Pack) else findings_in(target)


def _holds_a_level(path: Path) -> bool:
    """A .toml may as well be a model or a side file, and a .json a tileset or nothing of Tiled's."""
    suffix = path.suffix.lower()
    if is_side_file(path):
        return False
    if suffix == ".toml":
        return b"[parts." not in (data := read_bytes(path)) or b"ground" in data
    return suffix in (".tmx", ".tmj") or (suffix == ".json" and b'"layers"' in read_bytes(path))


def findings_in(path: Path) -> list[Problem]:
    if not is_archive(path):
        return check_file(path)
    open_game(path)  # a save has no lines to point at, so it is only checked for damage
    return []
