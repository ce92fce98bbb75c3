"""Finds a level's mistakes. An error is reported only where no way of playing gets round it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from game.base.arrays import Mask
from game.base.folders import data_folder
from game.base.problems import InputError, Problem, nearest, quoted
from game.content.draft import Draft
from game.content.opening import open_draft
from game.content.packs.finding import pack_or_its_base
from game.content.packs.pack import Pack
from game.content.rules import SUBTILE
from game.content.scenario.conditions import Goal
from game.design.affordability import shortfall
from game.sim.survey import grid_after_works, sites_either_way, sites_for
from game.sim.systems import raids
from game.sim.world import World
from game.terrain import Tile
from game.words.goals import describe_goal

_CRAMPED = 12  # tiles; a unit with less room than this can't have been meant to stand there


def check_pack(pack: Pack) -> list[Problem]:
    return list(dict.fromkeys(finding for level in pack.levels for finding in check_file(level)))


def check_file(path: Path) -> list[Problem]:
    try:
        return check_draft(open_draft(path))
    except InputError as error:
        return list(error.problems)


def check_draft(draft: Draft) -> list[Problem]:
    try:
        checker = _Checker(draft)
    except InputError as error:
        return list(error.problems)
    findings = [*draft.document.problems, *checker.units(), *checker.raids(), *checker.goals(), *checker.models()]
    findings += draft.imported.warnings if draft.imported else []
    return sorted(findings, key=lambda finding: finding.line or 0)


class _Checker:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._level = draft.level
        self._world = World.start(draft.level)
        self._layout = self._world.layout
        kinds = draft.level.rules
        # What the file names counts, even if it is misplaced: that has been reported already.
        named = {
            (table, str(entry.get("kind")).strip().lower())
            for table in ("buildings", "units")
            for entry in draft.entries(table)
        }
        self._has_heart = any(("buildings", name) in named for name, kind in kinds.buildings.items() if kind.heart)
        self._has_leader = any(("units", name) in named for name, kind in kinds.units.items() if kind.leader)

    def _finding(
        self, table: str, entry: int, code: str, message: str, tile: Tile | None, severity: str = "error"
    ) -> Problem:
        document = self._draft.document
        key = next(key for key in document.data if key.lower() == table)
        return replace(document.problem_at(document.span((key, entry)).start, message, tile, code), severity=severity)

    def units(self) -> Iterator[Problem]:
        grid = grid_after_works(self._layout, demolishing=False)
        heart = self._layout.heart
        sizes = grid.region_sizes()
        home = {grid.region(tile) for tile in heart.surroundings} if heart else {int(sizes.argmax())}
        for unit in self._level.units:
            kind = self._level.rules.units[unit.kind]
            region = grid.region(unit.at)
            cramped = sizes[region] < _CRAMPED
            if region in home or not (cramped or (heart and not kind.enemy)):
                continue
            severity = "error" if not kind.enemy and (kind.leader or cramped) else "warning"
            goal = f"walk to the {heart.kind.name}" if heart else "get out"
            message = f"the {unit.kind} at {_named(unit.at)} is walled in, and can't {goal} even over new bridges."
            yield self._finding(
                "units", unit.entry, "walled-in", f"{message} Open a way, or move it.", unit.at, severity
            )

    def raids(self) -> Iterator[Problem]:
        ends = [goal.amount if goal.kind == "survive" else goal.last_day for goal in self._level.goals]
        complete = len({goal.entry for goal in self._level.goals}) == len(self._draft.entries("goals"))
        last_night = max(filter(None, ends)) if ends and None not in ends and complete else None
        stranded = raids.stranded(self._layout)
        for raid in self._level.raids:
            who = f"the raid from {_named(raid.start)}"
            if not self._has_heart:
                yield self._finding(
                    "raids", raid.entry, "no-keep", f"{who} has no keep to make for. Add one.", raid.start
                )
            elif raid.start in stranded:
                advice = "Raiders break buildings but build no bridges: give them a ford, a bridge or a gap."
                yield self._finding(
                    "raids", raid.entry, "raid-unreachable", f"{who} can never reach the keep. {advice}", raid.start
                )
            if last_night is not None and raid.night > last_night:
                message = f"{who} comes on night {raid.night}, but the level is over after night {last_night}."
                yield self._finding("raids", raid.entry, "raid-after-end", f"{message} Bring it forward.", raid.start)

    def goals(self) -> Iterator[Problem]:
        for goal in self._level.goals:
            for code, cause in (
                ("goal-unreachable", self._obstacle(goal)),
                ("goal-unaffordable", shortfall(self._world, goal)),
            ):
                if cause:
                    yield self._finding(
                        "goals",
                        goal.entry,
                        code,
                        f'"{describe_goal(goal, self._level)}" can\'t be met: {cause}',
                        goal.at,
                    )
                    break

    def models(self) -> Iterator[Problem]:
        document = self._draft.document
        known = pack_or_its_base(self._level.rules.origin).model_files
        for name in dict.fromkeys(name for name in self._level.rules.models if name not in known):
            message = f"there is no model {quoted(name)} in {data_folder('assets') / 'models'}, so a crate stands in."
            message += (
                f' Did you mean "{close}"?'
                if (close := nearest(name, known))
                else ' Borrow one, as in model = "house".'
            )
            yield replace(
                document.problem_at(document.span(("rules",)).start, message, None, "no-model"), severity="warning"
            )

    def _obstacle(self, goal: Goal) -> str | None:
        level = self._level
        grid = grid_after_works(self._layout)
        if goal.kind == "survive" and goal.last_day and goal.last_day < goal.amount:
            return "its last day comes before its last night."
        if goal.kind == "reach":
            starts = {grid.region(unit.at) for unit in level.units if level.rules.units[unit.kind].leader}
            if not self._has_leader:
                return "the level has no hero."
            if starts and goal.at and grid.region(goal.at) not in starts - {0}:
                return f"the hero can't get to {_named(goal.at)}, even over new bridges."
        if goal.kind == "build":
            kind = level.rules.buildings[goal.subject]
            standing = sum(b.kind == goal.subject for b in level.buildings)
            if standing < goal.amount and not kind.buildable:
                return f"the {kind.name} can't be built."
            if sites_either_way(level.terrain, kind).sum() < goal.amount:
                return "the land has no room for that."
        return self._obstacle_to_destroying(goal) if goal.kind == "destroy" else None

    def _obstacle_to_destroying(self, goal: Goal) -> str | None:
        level = self._level
        grid = grid_after_works(self._layout)
        armed = {name: kind.weapon for name, kind in level.rules.units.items() if kind.weapon and not kind.enemy}
        present = [unit for unit in level.units if unit.kind in armed]
        trainable = {name for kind in level.rules.buildings.values() for name in kind.trains if name in armed}
        starts = np.zeros(level.terrain.ground.shape, bool)
        for school in (kind for kind in level.rules.buildings.values() if kind.trains):
            starts |= sites_for(level.terrain, school, self._outside_territories())  # soldiers can be trained there
        stood_on = grid.region_mask(unit.at for unit in present) | grid.joined_to(starts)
        reach = (
            max((armed[name].range // SUBTILE for name in {unit.kind for unit in present} | trainable), default=0) + 1
        )
        for camp in self._layout.buildings.values():
            x, y = camp.at
            width, height = camp.size
            near = stood_on[max(y - reach, 0) : y + height + reach, max(x - reach, 0) : x + width + reach]
            if camp.kind.enemy and (goal.at is None or goal.at in camp.tiles) and not near.any():
                return f"nobody can get near the {camp.kind.name} at {_named(camp.at)}."
        return None

    def _outside_territories(self) -> Mask:
        ys, xs = np.indices(self._level.terrain.ground.shape) + 0.5
        free = np.ones(xs.shape, bool)
        for camp in (building for building in self._layout.buildings.values() if building.kind.territory):
            free &= np.hypot(xs - camp.centre[0] / SUBTILE, ys - camp.centre[1] / SUBTILE) > camp.kind.territory
        return free


def _named(tile: Tile) -> str:
    return f"{tile[0]},{tile[1]}"
