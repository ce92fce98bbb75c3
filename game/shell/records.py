"""The best that the player has done, as the settings keep it. Two sets merge without loss, in either order."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from game.content.toml.table import Table
from game.content.toml.writing import section
from game.shell.seeds import land_key, plain_seed

DIFFICULTIES = {"easy": 70, "normal": 100, "hard": 130}  # the raids, in percent
USUAL_DIFFICULTY = "normal"
GOAL_STARS = 2  # that a level gives besides the one for its win
HIGHEST_SCORE = 10**15
_RUNS_KEPT = 20  # for each difficulty
_MOST_ENTRIES = 100_000


def difficulty_of(raids_percent: int) -> str:
    """The hardest that these raids come up to, or "" if they are weaker than any."""
    return next((name for name, percent in reversed(DIFFICULTIES.items()) if raids_percent >= percent), "")


@dataclass(frozen=True)
class LevelRecord:
    stars: tuple[int, ...] = ()  # the optional goals that were met in a win, counted from 1
    difficulty: str = ""  # the hardest that it was won on
    score: int | None = None

    def merged(self, other: "LevelRecord") -> "LevelRecord":
        return LevelRecord(
            tuple(sorted({*self.stars, *other.stars})),
            max(self.difficulty, other.difficulty, key=lambda name: DIFFICULTIES.get(name, 0)),
            max((score for score in (self.score, other.score) if score is not None), default=None),
        )


@dataclass(frozen=True, order=True)
class EndlessRun:
    score: int
    nights: int  # that were held
    seed: str
    difficulty: str


@dataclass(frozen=True)
class Records:
    levels: Mapping[str, LevelRecord] = field(default_factory=dict)  # by `Pack.progress_key`
    endless: tuple[EndlessRun, ...] = ()  # the best first, and one for each seed and difficulty

    def of(self, key: str) -> LevelRecord:
        return self.levels.get(key, LevelRecord())

    def merged(self, other: "Records") -> "Records":
        levels = {key: self.of(key).merged(other.of(key)) for key in (*self.levels, *other.levels)}
        best = {(land_key(run.seed), run.difficulty): run for run in sorted((*self.endless, *other.endless))}
        runs = sorted(best.values(), reverse=True)
        kept = (run for name in DIFFICULTIES for run in [run for run in runs if run.difficulty == name][:_RUNS_KEPT])
        return Records(levels, tuple(sorted(kept, reverse=True)))

    def as_text(self) -> str:
        levels = (
            {"level": key} | {name: value for name, value in asdict(record).items() if value not in ((), "", None)}
            for key, record in self.levels.items()
        )
        entries = [section("[[records]]", values) for values in levels]
        return "".join([*entries, *(section("[[endless]]", asdict(run)) for run in self.endless)])


def read_records(settings: Table) -> Records:
    levels: dict[str, LevelRecord] = {}
    for table in settings.tables("records", _MOST_ENTRIES):
        key = table.text("level")
        levels[key] = levels.get(key, LevelRecord()).merged(_read_level(table))
    runs = tuple(map(_read_run, settings.tables("endless", _MOST_ENTRIES)))
    return Records().merged(Records(levels, runs))


def _read_level(table: Table) -> LevelRecord:
    stars = table.raw("stars", [])
    if not (isinstance(stars, list) and all(type(star) is int and 1 <= star <= GOAL_STARS for star in stars)):
        table.report("stars", "stars must list the optional goals that were met: [1], [2] or [1, 2].")
        stars = []
    difficulty = table.choice("difficulty", DIFFICULTIES, "")
    score = table.integer("score", high=HIGHEST_SCORE) if "score" in table else None
    table.finish()
    return LevelRecord(tuple(stars), difficulty, score)


def _read_run(table: Table) -> EndlessRun:
    run = EndlessRun(
        table.integer("score", high=HIGHEST_SCORE),
        table.integer("nights", high=HIGHEST_SCORE),
        plain_seed(table.text("seed")),
        table.choice("difficulty", DIFFICULTIES),
    )
    table.finish()
    return run
