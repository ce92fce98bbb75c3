"""Reading a script: one step a line."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from game.base.problems import InputError, Problem, quoted, suggestion
from game.base.reading import read_text
from game.base.spelling import number_advice
from game.content.kinds import ABILITY_SLOTS
from game.content.level import Level
from game.content.rules import TICKS_PER_SECOND, Rules
from game.content.scenario.triggers import SpawnBuilding, SpawnUnits
from game.terrain import Tile

LONGEST_WAIT = 86_400  # seconds

_TILE = r"[(\[]?([-+]?\d{1,9})\s*,\s*([-+]?\d{1,9})[)\]]?"
_QUOTED = r'"[^"]+"' + r"|'[^']+'"
_KIND = rf"(?P<kind>[\w-]+|{_QUOTED})"
_AT = rf"(?P<at>{_TILE})"
_TO = rf"(?P<to>{_TILE})"
# For each verb: an example, the pattern of what follows it, and what its `kind` may name.
_FORMS = {
    "build": ("build house 4,5", rf"{_KIND}\s+{_AT}(\s+{_TO})?(\s+turn\s+(?P<number>[0-3]))?", "buildings"),
    "demolish": ("demolish 4,5", rf"{_AT}(\s+{_TO})?", ""),
    "repair": ("repair 4,5", rf"{_AT}?", ""),
    "train": ("train guard", rf"{_KIND}(\s+{_AT})?", "pupils"),
    "upgrade": ("upgrade ballista 4,5", rf"{_KIND}\s+{_AT}", "upgrades"),
    "rebuild": ("rebuild 4,5", rf"{_AT}?", ""),
    "boon": ("boon high_watch", _KIND, "boons"),
    "equip": ("equip spear shore_up", r"(?P<kind>[\w-]+)((\s*,\s*|\s+)(?P<second>[\w-]+))?", "abilities"),
    "rally": ("rally 4,5 10,12", rf"{_AT}\s+{_TO}", ""),
    "move": ("move hero 10,12", rf"{_KIND}\s+{_AT}", "units"),
    "queue": ("queue hero 10,12", rf"{_KIND}\s+{_AT}", "units"),
    "attack": ("attack hero 10,12", rf"{_KIND}\s+{_AT}", "units"),
    "queue-attack": ("queue-attack hero 10,12", rf"{_KIND}\s+{_AT}", "units"),
    "cast": (
        "cast 10,12, or cast spear 10,12, or cast 10,12 slot 2",
        rf"((?P<kind>[a-z][\w-]*)\s+)?{_AT}(?(kind)|(\s+slot\s+(?P<number>[1-{ABILITY_SLOTS}]))?)",
        "abilities",
    ),
    "stop": ("stop guard", _KIND, "units"),
    "hold": ("hold guard", _KIND, "units"),
    "wait": ("wait 30, or wait dawn", r"(?P<number>\d{1,9}\.?\d*|\.\d+)\s*s?|(?P<kind>dawn)", ""),
    "undo": ("undo", "", ""),
    "redo": ("redo", "", ""),
    "end-day": ("end-day", "", ""),
    "call-raid": (
        "call-raid 0,12 raider 10 brute 2",
        rf"{_AT}(?P<counts>(\s+[\w-]+\s+\d{{1,9}},?)+)",
        "enemies",
    ),
    "play-on": ("play-on", "", ""),
    "save": ("save out.save", r"""(?P<quote>["']?)(?P<path>.+?)(?P=quote)""", ""),
    "expect": (
        "expect playing",
        rf"{_KIND}(\s+(at\s+)?{_AT}|\s*(?P<test>>=|<=|==?|>|<|\s)\s*(?P<number>\d{{1,9}}(\.00?)?))?",
        "facts",
    ),
}
_COMMENT = re.compile(r"""((?:[^#"]+|"[^"]*"|")*+)#?.*""")
OUTCOMES = ("playing", "won", "lost")
_COUNTERS = ("people", "day")
_AMOUNT = re.compile(r"(?:^|[\s<=>])([^\sa-z<=>].*?)(?:(?<=\d)\s?s)?$", re.I)
_COUNT = re.compile(r"([\w-]+)\s+(\d+)")
_COUNT_LIKE_A_TILE = re.compile(r"[\w-]+\s+[1-9]\d?,0\d\d")


@dataclass(frozen=True)
class Step:
    verb: str
    kind: str = ""  # or a name, as `word_for` gives it
    at: Tile | None = None
    to: Tile | None = None
    number: float | None = None
    test: str = ""
    path: str = ""
    line: int = 0
    second: str = ""  # the other ability to equip
    counts: tuple[tuple[str, int], ...] = ()  # of each enemy in a raid

    @property
    def ticks(self) -> int:
        return round((self.number or 0) * TICKS_PER_SECOND)

    def __str__(self) -> str:
        tiles = [f"{tile[0]},{tile[1]}" for tile in (self.at, self.to) if tile]
        before_number = {"build": "turn", "cast": "slot"}.get(self.verb, self.test)
        number = [] if self.number is None else [before_number, f"{self.number:.10g}"]
        quote = "" if re.fullmatch(r"[\w-]*", self.kind) else "'" if '"' in self.kind else '"'
        counts = [f"{name} {count}" for name, count in self.counts]
        return " ".join(
            filter(None, (self.verb, f"{quote}{self.kind}{quote}", self.second, *tiles, *counts, *number, self.path))
        )


class Names(NamedTuple):
    """Those of a level's things, as scripts write them."""

    buildings: tuple[str, ...] = ()
    units: tuple[str, ...] = ()


def word_for(name: str) -> str:
    return "-".join(name.lower().split())


def names_in(level: Level) -> Names:
    buildings = [*level.buildings, *(act.building for act in level.actions() if isinstance(act, SpawnBuilding))]
    units = [*level.units, *(act.unit for act in level.actions() if isinstance(act, SpawnUnits))]
    return Names(*(tuple({word_for(each.name): None for each in things if each.name}) for things in (buildings, units)))


def ability_names(rules: Rules) -> list[str]:
    return list({ability.key: None for kind in rules.unit_kinds for ability in kind.abilities})


def read_script(path: Path, rules: Rules, names: Names | None = None) -> list[Step]:
    """Every mistake is reported before any step runs."""
    steps = []
    problems = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        code = _COMMENT.sub(r"\1", line, count=1)
        if code.strip():
            try:
                steps.append(_checked(_parse(number, code.strip()), code.strip(), rules, names or Names()))
            except ValueError as error:
                problems.append(Problem(str(path), str(error), number, len(code) - len(code.lstrip()) + 1))
    if problems:
        raise InputError(*problems)
    return steps


def is_script(text: str) -> bool:
    """Whether it has steps and nothing else, whatever kinds they name."""
    lines = (_COMMENT.sub(r"\1", line, count=1).strip() for line in text.split("\n"))
    try:
        return bool([_parse(0, line) for line in lines if line])
    except ValueError:
        return False


def _parse(line: int, text: str) -> Step:
    verb, *rest = text.split(None, 1)
    verb = verb.lower().replace("_", "-")
    if verb not in _FORMS:
        raise ValueError(f"unknown step {quoted(verb)}. {suggestion(verb, _FORMS)}")
    pattern = _FORMS[verb][1]
    if re.search("[“”‘’]", re.sub(_QUOTED, "", text)):
        raise ValueError("this line has curly quotes. Replace them with straight ones.")
    details = "".join(rest)
    match = re.fullmatch(pattern, details, re.I)
    if match is None or (verb == "expect" and _COUNT_LIKE_A_TILE.fullmatch(details)):
        raise _unreadable(verb, text)
    parts = {name: value for name, value in match.groupdict().items() if value}
    kind = parts.get("kind", "")
    return Step(
        line=line,
        verb=verb,
        kind=word_for(kind[1:-1] if re.fullmatch(_QUOTED, kind) else kind),
        at=_tile(parts.get("at")),
        to=_tile(parts.get("to")),
        number=float(parts["number"]) if "number" in parts else None,
        test=parts.get("test", "").strip(),
        path=parts.get("path", ""),
        second=word_for(parts.get("second", "")),
        counts=tuple((word_for(name), int(count)) for name, count in _COUNT.findall(parts.get("counts", ""))),
    )


def _unreadable(verb: str, text: str) -> ValueError:
    amount = _AMOUNT.search(text[len(verb) :].strip()) if verb in ("wait", "expect") else None
    advice = number_advice(amount[1]) if amount else None
    return ValueError(f"can't read {quoted(text)}. {advice or f'Write it like this: {_FORMS[verb][0]}'}")


def _checked(step: Step, text: str, rules: Rules, names: Names) -> Step:
    known = {
        "buildings": [*rules.buildings],
        "pupils": [*rules.units],
        "upgrades": [upgrade.name for kind in rules.buildings.values() for upgrade in rules.upgrades_of(kind)],
        "boons": [*rules.boons],
        "enemies": [kind.name for kind in rules.unit_kinds if kind.enemy],
        "abilities": ability_names(rules),
        "units": [*rules.units, *names.units],
        "facts": _facts(step, rules, names),
    }.get(what := _FORMS[step.verb][2])
    if step.verb == "expect" and step.at and step.kind in {*rules.resources, *_COUNTERS} - {*(known or ())}:
        raise _unreadable(step.verb, text)  # its number has a comma, and only looks like a tile
    several = {"abilities": [*filter(None, (step.kind, step.second))], "enemies": [name for name, _ in step.counts]}
    for word in several.get(what, [step.kind]):
        if known is not None and word not in known:
            advice = suggestion(word, known) if known else f"This level's rules have no {what} to choose from."
            raise ValueError(f"{quoted(word)} doesn't fit here. {advice}")
    if step.verb == "wait" and (step.number or 0) > LONGEST_WAIT:
        raise ValueError(f"a wait is at most {LONGEST_WAIT:,} seconds.")
    return step


def _facts(step: Step, rules: Rules, names: Names) -> list[str]:
    """What an `expect` of this form can name."""
    things = [*rules.buildings, *rules.units, *names.buildings, *names.units]
    if step.at is not None:
        return [*things, "nothing"]
    return [*OUTCOMES] if step.number is None else [*rules.resources, *_COUNTERS, *things]


def _tile(text: str | None) -> Tile | None:
    match = re.fullmatch(_TILE, text or "")
    return (int(match[1]), int(match[2])) if match else None
