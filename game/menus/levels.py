"""The list of levels, pack by pack, with a picture of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.base.folders import own_levels
from game.base.lines import Line, Tone, counted
from game.base.problems import InputError
from game.content.packs.finding import listed_packs, own_packs, pack_or_its_base
from game.content.packs.library import BUILT_IN
from game.content.packs.pack import Pack, built_in_pack
from game.menus.campaign.menu import campaign_menu
from game.shell.campaign import Campaign
from game.shell.cards.levels import described, level_picture
from game.shell.screen import Navigator
from game.shell.shell import Shell
from game.ui.choices import Card, LazyList
from game.ui.menu import Choice, Menu

_MOST_TABS = 10
_OWN = ""  # the id of the player's loose levels
_HOW_TO_ADD = "To add a pack, drop its zip on this window."


@dataclass(frozen=True)
class _Group:
    id: str
    name: str
    lines: Sequence[Line]
    levels: dict[Path, bool]  # each with whether it has been won
    mark: str = ""  # that tells it from another of its name
    pack: Pack | None = None

    @property
    def label(self) -> str:
        name = self.name[: 22 - len(self.mark)] + self.mark
        return f"{name}  {sum(self.levels.values())}/{len(self.levels)}" if self.levels else self.name


def offered_packs() -> list[Pack]:
    """Those that are built in, the newest first."""
    return [built_in_pack(pack_id) for pack_id in reversed(BUILT_IN)]


def levels_menu(shell: Shell, navigator: Navigator, pack_id: str | None = None) -> Menu:
    """At first it shows the pack that is being played."""
    groups = _groups(shell)
    origin = shell.art.rules.origin
    wanted = (origin.path or origin.id) if pack_id is None else pack_id
    if pack_id is None and navigator.level_path in own_levels():
        wanted = _OWN
    shown = next((group for group in groups if group.id == wanted), groups[0])

    def show(group: _Group) -> None:
        shell.screens.open_menu(levels_menu(shell, navigator, group.id))

    tabs = [Choice(group.label, partial(show, group), primary=group is shown) for group in groups]
    if len(tabs) > _MOST_TABS:
        first = groups.index(shown) // (_MOST_TABS - 1) * (_MOST_TABS - 1)
        after = first + _MOST_TABS - 1
        tabs = [*tabs[first:after], Choice("More packs", partial(show, groups[after if after < len(groups) else 0]))]
    levels = list(shown.levels.items())
    campaign = Campaign(shown.pack, shell.settings) if shown.pack else None
    choices = LazyList(len(levels), lambda index: _card(shell, navigator, campaign, *levels[index]))
    columns = 3 if len(levels) <= 3 else 4 if len(levels) <= 8 else 5
    footer = [shell.screens.closing()]
    if (pack := shown.pack) and pack.campaign:
        footer.insert(0, Choice("Campaign map", lambda: shell.screens.open_menu(campaign_menu(shell, navigator, pack))))
    return Menu(
        "Levels", shown.lines, choices, footer, tabs, width=max(236 * columns, 1040), columns=columns, card_lines=2
    )


def _groups(shell: Shell) -> list[_Group]:
    won = shell.settings.won
    packs = [*offered_packs(), *listed_packs()[len(BUILT_IN) :]]
    playing = pack_or_its_base(shell.art.rules.origin)
    own = own_packs()
    if playing.origin.path and all(pack.origin.path != playing.origin.path for pack in own if isinstance(pack, Pack)):
        # It isn't installed, or stands in for the installed one.
        packs = [*(pack for pack in packs if not (isinstance(pack, Pack) and pack.id == playing.id)), playing]
    others = {pack.id for pack in packs if isinstance(pack, Pack)}
    groups = []
    for pack in (*packs, *own):
        if not isinstance(pack, Pack):
            path, error = pack
            groups.append(_Group(str(path), f"{path.stem} (broken)", [Line(str(error.problems[0]), Tone.WARNING)], {}))
        elif pack.levels:
            about = " ".join(
                filter(None, [*pack.manifest.about.split(), _HOW_TO_ADD if pack.manifest.built_in else ""])
            )
            about = f"By {pack.manifest.author}. {about}" if pack.manifest.author else about
            levels = {path: pack.progress_key(path) in won for path in pack.levels}
            mark = " (yours)" if pack in own and pack.id in others else ""
            groups.append(_Group(pack.origin.path or pack.id, pack.name, [Line(about, Tone.QUIET)], levels, mark, pack))
    if loose := own_levels():
        lines = [Line("From the folder levels in your user folder.", Tone.QUIET)]
        groups.append(_Group(_OWN, "Your levels", lines, {path: path.stem in won for path in loose}))
    return groups


def _card(shell: Shell, navigator: Navigator, campaign: Campaign | None, path: Path, won: bool) -> Choice:
    picture = level_picture(shell.background, path)
    play = partial(navigator.open, path)
    try:
        name, about, nights, _ = described(path)
    except InputError:
        return Choice(path.stem, play, "Broken: click to see why.", card=Card(picture, path.stem))
    best = (campaign.record_of(path) if campaign else shell.settings.records.of(path.stem)).score
    tags = [counted(nights, "night") if nights else "", "" if best is None else f"Best {best:,}"]
    stars = campaign.stars_of(path) if campaign and path in campaign.pack.campaign else ()
    card = Card(picture, name, " · ".join(filter(None, tags)), won, stars)
    return Choice(f"{name} (won)" if won else name, play, about, card=card)
