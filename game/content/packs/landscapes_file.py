"""Reading a pack's `landscapes.toml`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from game.base.problems import quoted, suggestion
from game.content.landscapes import (
    DEFAULT_LANDSCAPE,
    PLAIN_LANDSCAPE,
    WEATHER_KINDS,
    Growth,
    Hour,
    Landscape,
    Outskirts,
    Weather,
)
from game.content.packs.model_files import ModelFiles
from game.content.palette import Palette, colour_in, read_colour
from game.content.rule_values import read_label, read_names
from game.content.toml.document import Document
from game.content.toml.table import Table

MAX_LANDSCAPES = 32  # in one file
_MOST_MODELS = 16
_MOST_LITTER_PERCENT = 300
_HIGHEST_RISE = 20
_MOST_WEATHERS = 4
_MOST_WEATHER_COLOURS = 8
_MOST_WEATHER_PERCENT = 300


@dataclass(frozen=True)
class LandscapeReader:
    """It holds what a landscape may name. A key that is left out keeps the value that it inherits."""

    palette: Palette
    grounds: Collection[str] | None  # None if they are not known
    models: ModelFiles

    def read(self, path: Path, inherited: Mapping[str, Landscape]) -> dict[str, Landscape]:
        top = Table(Document.read(path))
        names = read_names(top, most=MAX_LANDSCAPES, plural="landscapes")
        tables = {name: top.table(name) for name in names}
        done: dict[str, Landscape] = {}

        def landscape(name: str, waiting: tuple[str, ...]) -> Landscape:
            if name not in done and name in tables:
                done[name] = self._landscape(tables[name], name, start(name, (*waiting, name)))
            return done.get(name) or inherited[name]

        def start(name: str, waiting: tuple[str, ...]) -> Landscape:
            base = tables[name].choice("base", dict.fromkeys([*inherited, *tables]), "")
            label = inherited[name].label if name in inherited else name.replace("_", " ").capitalize()
            if base in waiting and not (base == name and name in inherited):
                tables[name].report("base", f"the bases name each other in a circle: {' > '.join([*waiting, base])}.")
            elif base and base != name:
                under = landscape(base, waiting)
                return replace(under, label=label, bases=(base, *under.bases))
            lit_like = inherited.get(DEFAULT_LANDSCAPE, PLAIN_LANDSCAPE)
            return inherited.get(name) or Landscape(name, label, lit_like.day, lit_like.dusk, lit_like.night)

        landscapes = {name: landscape(name, ()) for name in [*inherited, *tables]}
        top.document.raise_problems()
        return landscapes

    def _landscape(self, table: Table, name: str, old: Landscape) -> Landscape:
        landscape = Landscape(
            name=name,
            label=read_label(table, "label", old.label),
            day=self._hour(table.table("day"), old.day),
            dusk=self._hour(table.table("dusk"), old.dusk),
            night=self._hour(table.table("night"), old.night),
            colours={**old.colours, **self._colours(table.table("colours"))},
            grounds={**old.grounds, **self._grounds(table.table("grounds"), old.grounds)},
            outskirts=self._outskirts(table.table("outskirts"), old.outskirts),
            weather=tuple(map(self._weather, table.tables("weather", _MOST_WEATHERS)))
            if "weather" in table
            else old.weather,
            bases=old.bases,
        )
        table.finish()
        return landscape

    def _hour(self, table: Table, old: Hour) -> Hour:
        given = {key: read_colour(table, key, self.palette) for key in ("sun", "shade", "sky") if key in table}
        table.finish()
        return replace(old, **given)

    def _colours(self, table: Table) -> dict[str, int]:
        return {name: read_colour(table, name, self.palette) for name in _known_keys(table, "colour", self.palette)}

    def _grounds(self, table: Table, old: Mapping[str, Growth]) -> dict[str, Growth]:
        names = _known_keys(table, "ground", self.grounds or list(table))
        return {name: self._growth(table.table(name), old.get(name, Growth())) for name in names}

    def _growth(self, table: Table, old: Growth) -> Growth:
        growth = Growth(
            scenery=self._models(table, "scenery") if "scenery" in table else old.scenery,
            litter=self._models(table, "litter") if "litter" in table else old.litter,
            litter_percent=table.integer(
                "litter_percent", old.litter_percent if old.litter else 30, high=_MOST_LITTER_PERCENT
            ),
        )
        table.finish()
        return growth if growth.litter else replace(growth, litter_percent=0)

    def _outskirts(self, table: Table, old: Outskirts) -> Outskirts:
        outskirts = Outskirts(
            ground=table.choice("ground", self.grounds, old.ground)
            if self.grounds
            else table.text("ground", old.ground),
            rise=table.integer("rise", old.rise, high=_HIGHEST_RISE),
            landmarks=self._models(table, "landmarks") if "landmarks" in table else old.landmarks,
        )
        table.finish()
        return outskirts

    def _weather(self, table: Table) -> Weather:
        names = table.texts("colours", _MOST_WEATHER_COLOURS)
        if table.raw("colours", []) == []:
            table.report("colours", 'weather needs a colour. Add colours = ["#ffffff"].', code="missing-key")
        colours = [colour_in(name.lower(), self.palette) for name in names]
        for number, name in enumerate(names):
            if colours[number] is None:
                advice = 'Write it as "#80a040".' if name.startswith("#") else suggestion(name.lower(), self.palette)
                _report_item(table, "colours", number, f"unknown colour {quoted(name)}. {advice}")
        weather = Weather(
            kind=table.choice("kind", WEATHER_KINDS),
            colours=tuple(colour or 0 for colour in colours),
            percent=table.integer("percent", 100, high=_MOST_WEATHER_PERCENT),
            when=table.choice("when", ("always", "day", "night"), "always"),
        )
        table.finish()
        return weather

    def _models(self, table: Table, key: str) -> tuple[str, ...]:
        names = tuple(map(str.lower, table.texts(key, _MOST_MODELS)))
        for number, name in enumerate(names):
            if name not in self.models:
                _report_item(table, key, number, f"unknown model {quoted(name)}. {suggestion(name, self.models.names)}")
        return names


def _known_keys(table: Table, what: str, known: Collection[str]) -> list[str]:
    for name in table:
        if name not in known:
            offset = table.document.span(table.path_to(name)).key
            message = f"unknown {what} {quoted(name)}. {suggestion(name, known)}"
            table.document.report_at(offset, message, None, "unknown-kind", name)
    return [name for name in table if name in known]


def _report_item(table: Table, key: str, number: int, message: str) -> None:
    table.document.report((*table.path_to(key), number), message, code="unknown-kind")
