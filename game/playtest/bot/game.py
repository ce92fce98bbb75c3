"""One whole game by the bot, or by nobody."""

from contextlib import suppress
from dataclasses import dataclass, replace

from game.content.level import Level
from game.playtest.bot.captain import Captain, garrison
from game.playtest.bot.hands import Hands, OutOfTimeError, Strategy
from game.playtest.bot.steward import Steward, army_strength
from game.playtest.script import Step
from game.record.session import Session, Snapshot
from game.scene.framing import home_tile
from game.sim.entities import Building
from game.sim.world import NIGHT, PLAYING, World
from game.terrain import Tile

STRATEGIES = (
    Strategy("balanced", caution=1.0, soldiers=0.45, leash=9),
    Strategy("army", caution=1.0, soldiers=0.9, leash=11),
    Strategy("greedy", caution=0.65, soldiers=0.45, leash=7),
    Strategy("towers", caution=1.4, soldiers=0.0, leash=6),
)
_SPARE_DAYS = 40  # after the last night that the level names


@dataclass(frozen=True)
class Attempt:
    strategy: Strategy | None  # None for doing nothing
    outcome: str
    day: int
    steps: list[Step]
    out_of_time: bool = False


def strategy_number(number: int) -> Strategy:
    return replace(STRATEGIES[number % len(STRATEGIES)], seed=number // len(STRATEGIES))


def play(start: Snapshot, strategy: Strategy | None, deadline: float) -> Attempt:
    hands = Hands(Session(Snapshot(start.world)), deadline)
    with suppress(OutOfTimeError):
        if strategy is None:
            _idle(hands)
        else:
            _strive(hands, strategy)
        return Attempt(strategy, hands.world.outcome, hands.world.day, hands.steps)
    return Attempt(strategy, hands.world.outcome, hands.world.day, hands.steps, out_of_time=True)


def _last_day(level: Level) -> int:
    named = [raid.night for raid in level.raids]
    named += [goal.amount if goal.kind == "survive" else goal.last_day or 0 for goal in level.goals]
    return max(named, default=0) + _SPARE_DAYS


def _idle(hands: Hands) -> None:
    world = hands.world
    while world.outcome == PLAYING and world.day <= _last_day(world.level):
        hands.do(Step("end-day"))
        hands.wait(0.05)
        while world.phase == NIGHT and world.outcome == PLAYING:
            hands.wait(5)


def _strive(hands: Hands, strategy: Strategy) -> None:
    world, steward, captain = hands.world, Steward(hands, strategy), Captain(hands, strategy)
    while world.outcome == PLAYING and world.day <= _last_day(world.level):
        if world.phase != NIGHT:
            quests = _quests(world)
            odds = {place: garrison(world, place) * (0.35 + 0.4 * strategy.caution) for place, _ in quests}
            for place, _ in quests:
                if not odds[place]:
                    steward.open_way([home_tile(world)], place)
            steward.spend(min(odds.values(), default=0))
            for place, camp in quests:
                if army_strength(world) >= odds[place] and steward.open_way([home_tile(world)], place) is not False:
                    captain.march(place, camp)
        captain.hold_the_night()


def _quests(world: World) -> list[tuple[Tile, Building | None]]:
    """Places to go, each with the camp to destroy there, the least guarded first."""
    quests: list[tuple[Tile, Building | None]] = []
    for number, goal in enumerate(world.level.goals):
        if number in world.goals_met:
            continue
        if goal.kind == "reach" and goal.at:
            quests.append((goal.at, None))
        elif goal.kind == "destroy":
            camps = (b for b in world.buildings.values() if b.kind.enemy and (goal.at is None or goal.at in b.tiles))
            quests += [(next(filter(world.layout.friends.is_open, b.surroundings), b.at), b) for b in camps]
    return sorted(quests, key=lambda quest: garrison(world, quest[0]))
