"""A game's figures, night by night, as a chart."""

from collections.abc import Sequence

from game.base.lines import Line, Tone
from game.content.rules import Rules
from game.record.history import NightFigures
from game.ui.menu_chart import Chart, Series
from game.words.amounts import describe_goods

_FOES = 0xE5644C
_LOSSES = 0xF2A65A
_KEEP = 0x63B7EA
_TOWN = 0x8CC653
_GOLD = 0xF7C24F


def night_chart(nights: Sequence[NightFigures], rules: Rules) -> Chart | None:
    """A level without raids leaves out the fighting."""
    if not nights:
        return None
    fighting = [
        Series("Raiders", [night.raiders for night in nights], _FOES),
        Series("Slain", [night.slain for night in nights], _FOES),
        Series("Defenders lost", [night.defenders_lost for night in nights], _LOSSES, 5),
        Series("Buildings lost", [night.buildings_lost for night in nights], _LOSSES, 5),
    ]
    if not any(any(series.values) for series in fighting):
        fighting = []
    elif any(night.keep_percent is not None for night in nights):
        fighting.append(Series("Keep %", [night.keep_percent or 0 for night in nights], _KEEP, 100))
    town = [
        Series("People", [night.people for night in nights], _TOWN),
        Series("Buildings", [night.buildings for night in nights], _TOWN),
        Series("Income", [night.total_income for night in nights], _GOLD),
    ]
    series = [*fighting, *town]
    details = [
        [
            *(Line(f"{each.title}: {each.values[place]:,}") for each in series[:-1]),
            Line(f"Income: {describe_goods(dict(night.income), rules)}", Tone.GOLD),
        ]
        for place, night in enumerate(nights)
    ]
    return Chart("Night", [night.night for night in nights], series, details)
