"""The `pack` commands."""

import json
import shlex
import sys
from argparse import Namespace
from pathlib import Path

from game.base.problems import InputError, Problem, printable
from game.base.writing import write_bytes
from game.cli.design import print_findings
from game.cli.status import FINDING, FINE
from game.content.packs.finding import listed_packs
from game.content.packs.pack import Pack
from game.design import packing
from game.design.check import check_pack
from game.design.outputs import PACK, checked_output, refuse_to_replace_input
from game.record.opening import locate_pack


def _tell(text: str) -> None:
    print(printable(text), file=sys.stderr)


def _pack_named(name: str) -> Pack:
    if pack := locate_pack(name):
        return pack
    cause = "is not a pack, which is a folder or a .zip with a pack.toml in it."
    raise InputError(Problem(name, cause if Path(name).exists() else "there is no such folder or zip."))


def new(options: Namespace) -> int:
    packing.start_pack(Path(options.folder))
    _tell(f"Wrote a pack in {options.folder}. Play it with: tilehold play {shlex.quote(options.folder)}")
    return FINE


def zip_up(options: Namespace) -> int:
    if not options.output.lower().endswith(".zip"):
        raise InputError(Problem(options.output, "must end in .zip."))
    pack = _pack_named(options.folder)
    output = checked_output(options.output, PACK)
    refuse_to_replace_input(output, [pack.path])
    if pack.manifest.built_in:
        raise InputError(Problem(options.folder, "is built in, so everyone has it already."))
    if print_findings(check_pack(pack), len(pack.levels)):
        _tell(f"{output} is not written. Mend the errors first.")
        return FINDING
    write_bytes(output, packing.zipped(pack))
    _tell(f"Wrote {output}. A friend drops it on the game's window, or runs: tilehold pack install {output.name}")
    for base in pack.chain[:-1]:
        if not base.manifest.built_in:
            _tell(f"They need its base too, and first: {base.path}")
    return FINE


def install(options: Namespace) -> int:
    pack = _pack_named(options.zip)
    target, kept = packing.install(pack)
    _tell(f"Installed {pack.name} as {target}. It is under Levels in the game, or run: tilehold play {pack.id}")
    if kept:
        _tell(f"The version that it replaces is kept as {kept}")
    return FINE


def list_all(options: Namespace) -> int:
    listed = []
    for pack in listed_packs():
        if isinstance(pack, Pack):
            listed.append({"id": pack.id, "name": pack.name, "levels": [path.stem for path in pack.levels]})
        else:
            _tell(f"warning: left out, since it is broken: {pack[1].problems[0]}")
    if options.json:
        print(json.dumps(listed))
    else:
        for each in listed:
            print(printable(f"{each['id']} ({each['name']}): {', '.join(each['levels']) or 'no levels'}"))
    return FINE
