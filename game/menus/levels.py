"""The list of levels, pack by pack, with a picture of each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.base.folders import own_levels
from game.base.lines import Line, Tone, counted
from game.base.problems import InputError
from game.content import load_level
from game.content.opening import open_draft
from game.content.packs.finding import listed_packs, pack_or_its_base
from game.content.packs.library import BUILT_IN
from game.content.packs.pack import Pack, built_in_pack
from game.content.tiled.importing import is_tiled
from game.content.toml.document import Document
from game.content.toml.table import Table
from game.menus.pictures import picture_for
from game.shell.screen import Navigator
from game.shell.shell import Shell
from game.sim.world import World
from game.ui.choices import Card, LazyChoices
from game.ui.menu import Choice, Menu

_MOST_GOALS = 100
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
    columns = 3 if len(levels) <= 3 else 4
    footer = [shell.screens.closing()]
    return Menu("Levels", shown.lines, choices, footer, tabs, width=1040, columns=columns, card_lines=2)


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
        name, about, nights = _described(path)
    except InputError:
        return Choice(path.stem, play, "Broken: click to see why.", card=Card(picture, path.stem))
    card = Card(picture, name, counted(nights, "night") if nights else "", won)
    return Choice(f"{name} (won)" if won else name, play, about, card=card)


def _described(path: Path) -> tuple[str, str, int]:
    """Its name, what it is about and the nights that it asks for. Reading its rules and land too would be slow."""
    top = Table(open_draft(path).document if is_tiled(path) else Document.read(path))
    goals = [goal for goal in top.tables("goals", _MOST_GOALS) if not goal.flag("optional")]
    nights = [goal.integer("nights", 0) for goal in goals if goal.text("kind", "").lower() == "survive"]
    return top.text("name", path.stem), top.text("about", ""), max(nights, default=0)
