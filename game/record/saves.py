"""A save holds its level, its rules and the undo history, so it needs no other file."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from game.content.level_file import read_level
from game.content.packs.pack import classic_rules
from game.content.rules import PackOrigin
from game.content.rules_file import read_rules
from game.content.toml.document import Document
from game.content.toml.table import Table
from game.record.archive import Migration, reporting_damage, upgraded, write_archive
from game.record.codec import conform, decode_world, encode_world
from game.record.history import decode_history, encode_history
from game.record.losses import decode_losses
from game.record.session import Snapshot


def _to_format_2(data: dict[str, Any]) -> dict[str, Any]:
    """Format 1 knew only classic's resources and grounds."""
    classic = classic_rules().source
    rules = {"resources": classic["resources"], "grounds": classic["grounds"]} | data["rules"]
    return data | {"rules": rules, "pack": asdict(PackOrigin()), "groups": [], "dismissed": []}


MIGRATIONS: tuple[Migration, ...] = (_to_format_2,)
SAVE_FORMAT = len(MIGRATIONS) + 1


def write_save(path: Path, snapshot: Snapshot) -> None:
    write_archive(path, encode_save(snapshot))


def encode_save(snapshot: Snapshot) -> dict[str, Any]:
    level = snapshot.world.level
    stored = {key: value for key, value in level.source.items() if key not in ("rules", "art")}
    return {
        "type": "save",
        "format": SAVE_FORMAT,
        "level": stored | ({"art": level.art} if level.art else {}),
        "rules": level.rules.source,
        "pack": asdict(level.rules.origin),
        "world": encode_world(snapshot.world),
        "past": [encode_world(world) for world in snapshot.past],
        "future": [encode_world(world) for world in snapshot.future],
        "groups": sorted(snapshot.groups.items()),
        "dismissed": sorted(snapshot.dismissed),
        "losses": asdict(snapshot.losses),
        "history": snapshot.history and encode_history(snapshot.history),
    }


def decode_save(path: Path, data: dict[str, Any]) -> Snapshot:
    with reporting_damage(path):
        data = upgraded(path, data, MIGRATIONS)
        document = Document(f"{path} (its rules)", data["rules"], stored=True)
        rules = read_rules(Table(document), document.data, conform(data["pack"], PackOrigin, "pack"))
        document.raise_problems()
        level = read_level(Document(f"{path} (its level)", data["level"], stored=True), rules, path.stem)
        past, future = (tuple(decode_world(level, state) for state in data[key]) for key in ("past", "future"))
        groups = conform(data["groups"], dict[int, tuple[int, ...]], "groups")
        dismissed = conform(data["dismissed"], frozenset[int], "dismissed hints")
        losses = decode_losses(data.get("losses", {}), rules)
        stored = data.get("history", {})
        history = None if stored is None else decode_history(level, stored)
        return Snapshot(decode_world(level, data["world"]), past, future, groups, dismissed, losses, history)
