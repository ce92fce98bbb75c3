"""What a finished game earns."""

from dataclasses import dataclass, replace
from pathlib import Path

from game.content.packs.finding import pack_or_its_base, place_in
from game.record.opening import find_level_file
from game.shell.campaign import Unlock, campaign_of, star_goals, star_texts
from game.shell.records import HIGHEST_SCORE, EndlessRun, LevelRecord, Records, difficulty_of
from game.shell.seeds import seed_of
from game.shell.shell import Shell
from game.sim.systems.scoring import score
from game.sim.world import WON, World


@dataclass(frozen=True)
class Star:
    text: str
    earned: bool  # in this game
    held: bool  # from an earlier one


@dataclass(frozen=True)
class Reward:
    stars: tuple[Star, ...] = ()  # none for a level that is in no campaign
    unlocked: tuple[Unlock, ...] = ()  # by this game
    next_unlock: str = ""
    next_level: Path | None = None  # after a win
    score: int | None = None
    best_score: int | None = None  # before this game


def record_ending(shell: Shell, level_path: Path | None, world: World) -> Reward:
    """Call it whenever a game ends, won or lost. `level_path` is None for a game out of a save."""
    points = min(max(score(world), 0), HIGHEST_SCORE) if world.rules.is_scored else None
    if path := level_path or find_level_file(world.level):
        return _record_level(shell, path, world, points)
    if points is not None and (seed := seed_of(world.level)):
        return _record_run(shell, world, EndlessRun(points, world.day - 1, seed, difficulty_of(world.raids_percent)))
    return Reward(score=points)


def _counts(world: World) -> bool:
    return not (world.trial or world.played_on) and bool(difficulty_of(world.raids_percent))


def _keep(shell: Shell, records: Records) -> None:
    shell.settings.records = shell.settings.records.merged(records)
    shell.preferences.keep()


def _record_run(shell: Shell, world: World, run: EndlessRun) -> Reward:
    alike = (other.score for other in shell.settings.records.endless if other.difficulty == run.difficulty)
    reward = Reward(score=run.score, best_score=max(alike, default=None))
    if _counts(world):
        _keep(shell, Records(endless=(run,)))
    return reward


def _record_level(shell: Shell, path: Path, world: World, points: int | None) -> Reward:
    settings, level = shell.settings, world.level
    pack = pack_or_its_base(level.rules.origin)
    place = place_in(pack, path)
    key = path.stem if place is None else pack.progress_key(path)
    campaign = campaign_of(settings, level, path)
    locked = campaign.locked(level.rules) if campaign else []
    before, won_before = settings.records.of(key), key in settings.won

    won = world.outcome == WON and _counts(world)
    met = tuple(number for number, goal in enumerate(star_goals(level), 1) if won and goal in world.goals_met)
    if won and not won_before:
        settings.won.append(key)
    if won or (points is not None and _counts(world)):
        _keep(shell, Records({key: LevelRecord(met, difficulty_of(world.raids_percent) if won else "", points)}))

    # A campaign's last level leads to none, though its pack may list more.
    order = pack.campaign if campaign else pack.levels
    following = order[place + 1 :] if place is not None and world.outcome == WON else ()
    reward = Reward(next_level=next(iter(following), None), score=points, best_score=before.score)
    if campaign is None:
        return reward
    win, *goals = star_texts(level)
    stars = [Star(text, number in met, number in before.stars) for number, text in enumerate(goals, 1)]
    held = campaign.stars
    return replace(
        reward,
        stars=(Star(win, won, won_before), *stars),
        unlocked=tuple(unlock for unlock in locked if unlock.stars <= held),
        next_unlock=campaign.next_unlock(level.rules),
    )
