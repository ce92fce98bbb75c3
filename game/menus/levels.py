"""The list of levels, pack by pack, with a picture of each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.base.folders import own_levels
from game.base.lines import Line, Tone, counted
from game.base.problems import InputError
from game.content import load_level
from game.content.level import Level
from game.content.packs.finding import listed_packs, pack_or_its_base
from game.content.packs.library import BUILT_IN
from game.content.packs.pack import Pack, built_in_pack
from game.menus.pictures import picture_for
from game.shell.screen import Navigator
from game.shell.shell import Shell
from game.sim.world import World
from game.ui.choices import Card, LazyChoices
from game.ui.menu import Choice, Menu

_OWN = ""  # the id of the player's loose levels
_HOW_TO_ADD = "To add a pack, drop its zip on this window."


@dataclass(frozen=True)
class _Group:
    id: str
    name: str
    lines: Sequence[Line]
    levels: dict[Path, bool]  # each with whether it has been won

    @property
    def label(self) -> str:
        return f"{self.name[:22]}  {sum(self.levels.values())}/{len(self.levels)}" if self.levels else self.name


def offered_packs() -> list[Pack]:
    """Those that are built in, the newest first."""
    return [built_in_pack(pack_id) for pack_id in reversed(BUILT_IN)]


def levels_menu(shell: Shell, navigator: Navigator, pack_id: str | None = None) -> Menu:
    """At first it shows the pack that is being played."""
    groups = _groups(shell)
    wanted = shell.art.rules.origin.id if pack_id is None else pack_id
    if pack_id is None and navigator.level_path in own_levels():
        wanted = _OWN
    shown = next((group for group in groups if group.id == wanted), groups[0])

    def show(group: _Group) -> None:
        shell.screens.open_menu(levels_menu(shell, navigator, group.id))

    tabs = [Choice(group.label, partial(show, group), primary=group is shown) for group in groups]
    levels = list(shown.levels.items())
    choices = LazyChoices(len(levels), lambda index: _card(*levels[index], partial(navigator.open, levels[index][0])))
    columns, card_lines = (3, 3) if len(levels) <= 3 else (4, 2)
    footer = [shell.screens.closing()]
    return Menu("Levels", shown.lines, choices, footer, tabs, width=1040, columns=columns, card_lines=card_lines)


def _groups(shell: Shell) -> list[_Group]:
    won = shell.settings.won
    packs = [*offered_packs(), *listed_packs()[len(BUILT_IN) :]]
    playing = pack_or_its_base(shell.art.rules.origin)
    if playing.origin.path:  # it isn't installed, or stands in for the installed one
        packs = [*(pack for pack in packs if not (isinstance(pack, Pack) and pack.id == playing.id)), playing]
    groups = []
    for pack in packs:
        if not isinstance(pack, Pack):
            path, error = pack
            groups.append(_Group(str(path), f"{path.stem} (broken)", [Line(str(error.problems[0]), Tone.WARNING)], {}))
        elif pack.levels:
            about = " ".join(
                filter(None, [*pack.manifest.about.split(), _HOW_TO_ADD if pack.manifest.built_in else ""])
            )
            about = f"By {pack.manifest.author}. {about}" if pack.manifest.author else about
            levels = {path: pack.progress_key(path) in won for path in pack.levels}
            groups.append(_Group(pack.id, pack.name, [Line(about, Tone.QUIET)], levels))
    if own := own_levels():
        lines = [Line("From the folder levels in your user folder.", Tone.QUIET)]
        groups.append(_Group(_OWN, "Your levels", lines, {path: path.stem in won for path in own}))
    return groups


def _card(path: Path, won: bool, play: Callable[[], object]) -> Choice:
    picture = picture_for(path, lambda: World.start(load_level(path)), of_town=False)
    try:
        level = load_level(path)
    except InputError:
        return Choice(path.stem, play, "Broken: click to see why.", card=Card(picture, path.stem))
    name = f"{level.name} (won)" if won else level.name
    return Choice(name, play, level.about, card=Card(picture, level.name, _length(level), won))


def _length(level: Level) -> str:
    nights = max((goal.amount for goal in level.goals if goal.kind == "survive" and not goal.optional), default=0)
    return counted(nights, "night") if nights else ""
