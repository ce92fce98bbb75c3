"""Checking, zipping and installing a pack, as jobs for the background."""

from dataclasses import dataclass
from pathlib import Path

from game.base.problems import InputError, Problem
from game.content.packs.finding import pack_at
from game.content.packs.pack import Pack
from game.design import packing
from game.design.check import check_pack


@dataclass(frozen=True)
class Outcome:
    findings: tuple[Problem, ...]  # the errors first
    zipped: bytes = b""

    @property
    def errors(self) -> int:
        return sum(finding.severity == "error" for finding in self.findings)


def checked(root: Path, and_zipped: bool) -> Outcome:
    """With an error, there is no zip."""
    try:
        pack = _pack(root)
        outcome = Outcome(tuple(sorted(check_pack(pack), key=lambda finding: finding.severity != "error")))
        return Outcome(outcome.findings, packing.zipped(pack)) if and_zipped and not outcome.errors else outcome
    except InputError as error:
        return Outcome(error.problems)


def installed(path: Path) -> tuple[str, Path | None]:
    """Returns its name, and where the pack that it replaces is kept."""
    pack = _pack(path)
    return pack.name, packing.install(pack)[1]


def _pack(path: Path) -> Pack:
    if pack := pack_at(path):
        return pack
    raise InputError(Problem(str(path), "is no longer there."))
