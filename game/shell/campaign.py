"""How far the player has come in a pack's campaign, and what its stars unlock."""

from dataclasses import dataclass
from pathlib import Path

from game.base.lines import counted
from game.base.problems import InputError
from game.content.boons import Boon
from game.content.kinds import Ability
from game.content.level import Level
from game.content.looks import Look
from game.content.packs.finding import pack_or_its_base, place_in
from game.content.packs.pack import Pack
from game.content.rules import Rules
from game.record.opening import find_level_file
from game.shell.cards.levels import described
from game.shell.records import GOAL_STARS, LevelRecord
from game.shell.settings import Settings
from game.words.goals import describe_goal

WIN_STAR = "Win the level"


@dataclass(frozen=True)
class Unlock:
    title: str
    about: str
    look: Look
    stars: int = 0
    key: str = ""  # as `World.withheld` has it

    @classmethod
    def of_ability(cls, ability: Ability) -> "Unlock":
        return cls(
            ability.name, f"An ability, to choose on day 1. {ability.about}", ability.look, ability.stars, ability.key
        )

    @classmethod
    def of_boon(cls, boon: Boon) -> "Unlock":
        return cls(boon.title, f"A boon that a dawn may offer. {boon.about}", boon.look, boon.stars, boon.name)


@dataclass(frozen=True)
class Campaign:
    pack: Pack
    settings: Settings

    def is_won(self, path: Path) -> bool:
        return self.pack.progress_key(path) in self.settings.won

    def record_of(self, path: Path) -> LevelRecord:
        return self.settings.records.of(self.pack.progress_key(path))

    def stars_of(self, path: Path) -> tuple[bool, ...]:
        """Whether each is held: the win's, and then each goal's."""
        held = self.record_of(path).stars
        count = max((_goal_stars(path), *held))
        return self.is_won(path), *(number in held for number in range(1, count + 1))

    @property
    def stars(self) -> int:
        return sum(sum(self.stars_of(path)) for path in self.pack.campaign)

    @property
    def most_stars(self) -> int:
        return sum(len(self.stars_of(path)) for path in self.pack.campaign)

    @property
    def upcoming(self) -> Path | None:
        return next((path for path in self.pack.campaign if not self.is_won(path)), None)

    def is_open(self, place: int) -> bool:
        return place == 0 or any(map(self.is_won, self.pack.campaign[place - 1 : place + 1]))

    def unlocks(self, rules: Rules) -> list[Unlock]:
        """The cheapest first. What costs more stars than the campaign has is never locked, and so is not among them."""
        abilities = (ability for kind in rules.unit_kinds for ability in kind.abilities)
        priced = [*map(Unlock.of_ability, abilities), *map(Unlock.of_boon, rules.boons.values())]
        most = self.most_stars
        return sorted({each.key: each for each in priced if 0 < each.stars <= most}.values(), key=lambda x: x.stars)

    def locked(self, rules: Rules) -> list[Unlock]:
        stars = self.stars
        return [unlock for unlock in self.unlocks(rules) if unlock.stars > stars]

    def next_unlock(self, rules: Rules) -> str:
        for unlock in self.locked(rules):
            missing = unlock.stars - self.stars
            return f"{counted(missing, 'more star')} unlock{'s' if missing == 1 else ''} {unlock.title}"
        return ""


def _goal_stars(path: Path) -> int:
    try:
        return min(described(path).optional_goals, GOAL_STARS)
    except InputError:  # opening it will say why
        return 0


def campaign_of(settings: Settings, level: Level, path: Path | None) -> Campaign | None:
    """That the level is in. With no `path`, as for a save, its file is looked for."""
    pack = pack_or_its_base(level.rules.origin)
    path = (path or find_level_file(level)) if pack.campaign else None
    place = None if path is None else place_in(pack, path)
    return Campaign(pack, settings) if place is not None and place < len(pack.campaign) else None


def star_goals(level: Level) -> list[int]:
    """Their places in the level's goals."""
    return [place for place, goal in enumerate(level.goals) if goal.optional][:GOAL_STARS]


def star_texts(level: Level) -> list[str]:
    return [WIN_STAR, *(describe_goal(level.goals[place], level).rstrip(".") for place in star_goals(level))]
