"""The menu that shows the rules' enemies one at a time, and says when each comes in this level."""

from functools import partial

from game.base.lines import Line, Tone
from game.content.kinds import UnitKind
from game.play.bestiary_page import BestiaryPage
from game.shell.shell import Shell
from game.sim.world import World
from game.ui.menu import Choice, Menu

_WIDTH = 660
_COLUMNS = 3
_MOST_BUTTONS = 12  # more would leave the page no room


def bestiary_menu(shell: Shell, world: World, first: str = "") -> Menu:
    """It opens at the kind called `first`, if there is one."""
    nights = _first_nights(world)
    here = nights.keys() | world.level.enemies
    kinds = [kind for kind in world.rules.units.values() if kind.enemy or kind.name in nights]
    kinds.sort(key=lambda kind: (kind.name not in here, kind.name not in nights, nights.get(kind.name, 0)))
    back = Choice("Back", shell.screens.close_menu)
    if not kinds:
        return Menu("Bestiary", [Line("These rules have no enemies.")], footer=[back])
    menu = Menu("Bestiary", width=_WIDTH, columns=_COLUMNS)

    def note(kind: UnitKind) -> str:
        return f"Night {nights[kind.name]}" if kind.name in nights else "Here" if kind.name in here else " "

    def coming(kind: UnitKind) -> Line:
        if kind.name in nights:
            return Line(
                f"First {'came' if nights[kind.name] < world.day else 'comes'} on {note(kind).lower()}", Tone.WARNING
            )
        return Line("In this level", Tone.WARNING) if kind.name in here else Line("Not in this level", Tone.QUIET)

    def show(place: int) -> None:
        start = place - place % _MOST_BUTTONS
        menu.above = [BestiaryPage(kinds[place], coming(kinds[place]))]
        menu.choices = [
            Choice(kind.title, partial(show, number), note(kind), primary=number == place)
            for number, kind in enumerate(kinds[start : start + _MOST_BUTTONS], start)
        ]
        following = start + _MOST_BUTTONS if kinds[start + _MOST_BUTTONS :] else 0
        menu.footer = [Choice("More", partial(show, following)), back] if kinds[_MOST_BUTTONS:] else [back]

    show(next((place for place, kind in enumerate(kinds) if kind.name == first), 0))
    return menu


def _first_nights(world: World) -> dict[str, int]:
    latest_first = sorted(world.setting.raids, key=lambda raid: -raid.night)
    return {name: raid.night for raid in latest_first for name in raid.units}
