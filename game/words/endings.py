"""Why a game was lost. Every sentence is of what really held in it."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from game.base.lines import Line, Tone, capitalised
from game.content.kinds import BuildingKind
from game.content.rules import Rules
from game.content.scenario.triggers import SpawnUnits
from game.sim.entities import Building, SubtilePoint, position_of, tile_of
from game.sim.figures import enemies_at, is_wall, keep_percent, kinds_of
from game.sim.sight import building_sight
from game.sim.survey import unlocked_kinds
from game.sim.systems import economy, raids
from game.sim.systems.conditions import progress
from game.sim.systems.goals import has_failed, open_goals
from game.sim.world import World
from game.words.amounts import describe_goods, describe_people
from game.words.fronts import named_fronts

_Lesson = tuple[float, str]  # with how telling it is, from 0 to about 1

_SIDES = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
_COUNTED_GOALS = ("stock", "population", "build", "destroy")
_MOST_LESSONS = 2
_MOST_KINDS = 3
_MANY_WALLS = 20
_LEAST_GROWTH = 1.2


def listed_units(counts: Counter[str], rules: Rules) -> str:
    """The most numerous first, such as "3 raiders and 1 brute"."""
    return _listed([rules.units[name].counted(count) for name, count in counts.most_common()])


def _listed(words: list[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if words[1:] else words[0]


def describe_fall(world: World, keep: Building, blows: Mapping[str, int]) -> list[Line]:
    """`blows` is the damage that it took since dawn, by kind, with "" for what can't be told."""
    attackers = enemies_at(world, keep)
    kinds = kinds_of(world, attackers)
    if not kinds:
        opening = f"The {keep.kind.label} has fallen."
    else:
        who = listed_units(kinds, world.rules) if len(kinds) <= _MOST_KINDS else f"{kinds.total()} enemies"
        opening = f"The {keep.kind.label} fell to {who}, {_side(keep, map(position_of, attackers))}."
    return [Line(opening, Tone.WARNING), *_worst_kind(world, blows, kinds)]


def _side(keep: Building, points: Iterable[SubtilePoint]) -> str:
    angles = [math.atan2(y - keep.centre[1], x - keep.centre[0]) for x, y in points]
    mean = math.atan2(sum(map(math.sin, angles)), sum(map(math.cos, angles)))
    eighth = round(mean / math.tau * 8)
    there = sum(math.cos(angle - eighth * math.tau / 8) > 0.3 for angle in angles)
    if 2 * there <= len(angles):
        return "on several sides"
    return f"{'mostly ' * (there < len(angles))}on its {_SIDES[eighth % 8]} side"


def _worst_kind(world: World, blows: Mapping[str, int], present: Counter[str]) -> list[Line]:
    """Or, if too few of the blows can be told apart, only how to meet the most numerous."""
    total, untold = sum(blows.values()), blows.get("", 0)
    ranked = Counter({name: damage for name, damage in blows.items() if name and damage}).most_common(2)
    lines = []
    if ranked and ranked[0][1] >= untold + sum(damage for _, damage in ranked[1:]):
        name, damage = ranked[0]
        share = "all" if damage == total else f"{'at least ' * bool(untold)}{100 * damage // total}% of"
        worst = world.rules.units[name]
        who = f"The {worst.label}" if worst.boss else capitalised(worst.plural)
        lines.append(Line(f"{who}{_origin(world, name)} did {share} the damage to it since dawn."))
    elif present:
        name = present.most_common(1)[0][0]
    else:
        return []
    kind = world.rules.units[name]
    return lines + (
        [Line(f"The answer to {kind.plural}: {kind.answer.rstrip('.')}.", Tone.GOOD)] if kind.answer else []
    )


def _origin(world: World, name: str) -> str:
    """Only where every one of them came the same way."""
    fronts = {front.split()[0] for front, units in named_fronts(world.setting, world.day).values() if name in units}
    spawned = (action.unit for action in world.level.actions() if isinstance(action, SpawnUnits))
    placed = any(unit.kind == name for unit in (*world.level.units, *spawned))
    return f" from the {fronts.pop().lower()}" if len(fronts) == 1 and not placed else ""


def lessons(world: World, dusk: World | None, nights: Sequence[tuple[int, int]]) -> list[Line]:
    """The most telling of what was amiss in a lost game. `dusk` is the world as its last night began.

    Each of the `nights` before is its raiders and the income of its dawn.
    """
    found = [*_missed_goals(world), *_hunger(dusk or world), *_slow_growth(nights)]
    if dusk:
        dusk = dusk.copy()  # so that what is worked out here isn't kept
        found += [
            *_idle_towers(dusk),
            *_open_fronts(world, dusk),
            *_walls(world, dusk),
            *_damage(dusk),
            *_unspent(world, dusk),
        ]
    return [Line(text, Tone.QUIET) for _, text in sorted(found, reverse=True)[:_MOST_LESSONS]]


def _missed_goals(world: World) -> Iterator[_Lesson]:
    for number, goal in open_goals(world):
        if not goal.optional and goal.kind in _COUNTED_GOALS and goal.amount > 1 and has_failed(world, number):
            yield 2, f"You had reached {max(progress(world, goal), 0):,} of {goal.amount:,}."


def _hunger(world: World) -> Iterator[_Lesson]:
    if world.hungry:
        food = world.rules.resources[world.rules.town.eats].label
        weight = 0.3 + world.hungry / max(economy.population(world), 1)
        yield weight, f"{describe_people(world.hungry)} had no {food} at dawn, and couldn't work."


def _slow_growth(nights: Sequence[tuple[int, int]]) -> Iterator[_Lesson]:
    if len(nights) > 3:
        (few, before), (many, after) = nights[-4], nights[-1]
        if many >= 2 * max(few, 1) and after < _LEAST_GROWTH * before:
            yield 0.95, f"In three days raids grew from {few} to {many}, but income went from {before} to {after}."


def _towers(world: World) -> list[Building]:
    return [building for building in world.layout.armed if building.kind.own]


def _idle_towers(dusk: World) -> Iterator[_Lesson]:
    towers = _towers(dusk)
    for keys, lack in ((economy.uncrewed(dusk), "with no crew"), (set(dusk.unpaid), "with upkeep unpaid")):
        if idle := Counter(tower.kind.name for tower in towers if tower.id in keys):
            names = _listed([dusk.rules.buildings[name].counted(count) for name, count in idle.most_common()])
            yield 0.6 + idle.total() / len(towers), f"{names} began the night {lack}, unable to shoot."


def _tower_kinds(world: World) -> list[BuildingKind]:
    return [kind for kind in unlocked_kinds(world) if kind.weapon]


def _open_fronts(world: World, dusk: World) -> Iterator[_Lesson]:
    kinds = _tower_kinds(dusk)
    if not kinds:
        return
    if not (towers := _towers(dusk)):
        yield 0.9, f"The town had no {kinds[0].plural} that night."
        return
    seen = {tile for tower in towers for tile in building_sight(dusk.layout, tower).tiles}
    ways = [way for way in raids.approaches(dusk.layout, dusk.day) if way.tiles]
    uncovered = {way.raid.start for way in ways} - {way.raid.start for way in ways if not seen.isdisjoint(way.tiles)}
    fronts = named_fronts(dusk.setting, dusk.day)
    if uncovered:
        name, units = max((fronts[start] for start in sorted(uncovered)), key=lambda front: front[1].total())
        share = units.total() / sum(units.total() for _, units in fronts.values())
        yield 0.6 + share / 2, f"No {kinds[0].label} covered the route that was shown from the {name.lower()}."
    elif (keep := dusk.layout.heart) and (stood := set(map(tile_of, enemies_at(world, keep)))) and not stood & seen:
        yield 0.7, f"No {kinds[0].label} could hit them once they stood at the {keep.kind.label}."


def _walls(world: World, dusk: World) -> Iterator[_Lesson]:
    walls = [each for each in dusk.buildings.values() if each.kind.own and is_wall(each.kind)]
    keep = dusk.layout.heart
    if not walls or keep is None:
        return
    if broken := [wall for wall in walls if wall.id not in world.buildings]:
        names = Counter(wall.kind.name for wall in broken)
        listed = _listed([dusk.rules.buildings[name].counted(count) for name, count in names.most_common()])
        yield 0.85, f"The town lost {listed}, {_side(keep, [wall.centre for wall in broken])}."
    fronts = named_fronts(dusk.setting, dusk.day)
    for way in raids.approaches(dusk.layout, dusk.day):
        if way.breaks[:1] == (keep,) and not (way.kind.flies or way.kind.climbs):
            yield 0.9, f"No wall closed the route that was shown from the {fronts[way.raid.start][0].lower()}."
            return


def _damage(dusk: World) -> Iterator[_Lesson]:
    heart, percent = dusk.layout.heart, keep_percent(dusk)
    hurt = [building for key in dusk.damage if (building := dusk.buildings[key]).kind.own]
    if heart and percent and percent < 90:
        yield 1.3 - percent / 100, f"The {heart.kind.label} began the night unrepaired, at {percent}% of its health."
    elif len(hurt) > 1:
        yield min(len(hurt) / 20, 0.5), f"{len(hurt)} damaged buildings were left unrepaired at dusk."


def _unspent(world: World, dusk: World) -> Iterator[_Lesson]:
    """In towers, or else in walls, if those would have held up most of who are left."""
    enemies = world.units_that("enemy")
    passing = enemies & (world.units_that("climbs") | world.units_that("flies"))
    walls = [kind for kind in unlocked_kinds(dusk) if is_wall(kind) and 2 * passing.sum() <= enemies.sum()]
    for kinds, worth_telling in ((_tower_kinds(dusk), 1), (walls, _MANY_WALLS)):
        cost = {name: amount for kind in kinds[:1] for name, amount in kind.cost.items() if amount}
        count = min((dusk.stock[name] // amount for name, amount in cost.items()), default=0)
        if count >= worth_telling:
            goods = describe_goods({name: dusk.stock[name] for name in cost}, dusk.rules)
            weight = min(0.3 + count / worth_telling / 6, 1)
            yield weight, f"Left unspent at dusk: {goods}, enough for {kinds[0].counted(count)}."
            return
