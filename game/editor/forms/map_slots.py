"""The blanks that point at something else in the level: a place, a thing or a trigger."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from game.base.lines import Tone
from game.content.kinds import Kind
from game.content.scenario.conditions import Area
from game.content.sides import TOWN
from game.editor.forms.first_places import on_map, open_tile
from game.editor.forms.node import Node, Values, as_word
from game.editor.forms.pickers import AreaPicker, ThingPicker, area_words
from game.editor.forms.sheet import Sheet
from game.editor.forms.slots import MISSING, Slot
from game.editor.forms.vocabulary import Vocabulary
from game.editor.map_entries import MapEntry
from game.editor.state import EditorState
from game.terrain import Tile
from game.ui.inputs.drop_down import Option

_PICK = Option("Pick on the map…", tone=Tone.GOOD)
_MOST_OUTLINED = 24


@dataclass(frozen=True)
class Place(Slot):
    """A tile, or with a `first` area, the rectangle from it to the key `to`."""

    first: Callable[[EditorState], Area] | None = None
    first_tile: Callable[[EditorState], Tile] = open_tile

    def keys(self, vocabulary: Vocabulary) -> tuple[str, ...]:
        return (self.key, "to") if self.first else (self.key,)

    def start(self, vocabulary: Vocabulary, node: Node) -> dict[str, Any]:
        if not self.first:
            return {self.key: list(self.first_tile(vocabulary.state))}
        return {key: tile for key, tile in self._keys_for(self.first(vocabulary.state)).items() if tile}

    def _keys_for(self, area: Area) -> dict[str, Any]:
        at, to = [area.left, area.top], [area.right, area.bottom]
        return {self.key: at} | ({"to": to if to != at else None} if self.first else {})

    def area(self, node: Node) -> Area | None:
        at = node.tile(self.key)
        to = node.tile("to") if self.first and "to" in node.data else at
        return Area.between(at, to) if at and to else None

    def words(self, vocabulary: Vocabulary, node: Node) -> str:
        area = self.area(node)
        return area_words(area) if area else "nowhere"

    def show(self, sheet: Sheet, node: Node) -> None:
        state, name, area = sheet.state, node.field(self.key), self.area(node)
        fits = area is not None and area == on_map(state, area)
        picker = sheet.picker(name)
        if sheet.place_button(name, self.words(sheet.vocabulary, node), Tone.PLAIN if fits else Tone.BAD):
            state.borrowed_tool = None if picker else AreaPicker(state, name, dragged=bool(self.first))
        elif isinstance(picker, AreaPicker) and picker.picked:
            state.borrowed_tool = None
            sheet.write(name, node.setting(self._keys_for(picker.picked)))
        elif picker:
            sheet.flow.note(f"{picker.prompt} Esc cancels.", Tone.GOOD)
        sheet.outline([on_map(state, area)] if area else [])


@dataclass(frozen=True)
class Who(Slot):
    key: str = "who"
    every: bool = False  # a kind means all of it, and not one
    absent: str = ""  # the words for leaving it out, if it may be
    otherwise: str = TOWN  # whom a new sentence is about, in a level without names

    def start(self, vocabulary: Vocabulary, node: Node) -> dict[str, Any]:
        last = next(reversed(list(vocabulary.names.values())), None)
        return {} if self.absent else {self.key: last.value if last else self.otherwise}

    def _kind_words(self, kind: Kind, node: Node) -> str:
        if getattr(kind, "leader", False) or getattr(kind, "heart", False):
            return f"the {kind.label}"
        return f"the {kind.plural}" if "count" in node.data else f"{'every' if self.every else 'any'} {kind.label}"

    def _shown(self, vocabulary: Vocabulary, node: Node, word: str) -> Option | None:
        if known := vocabulary.names.get(word) or vocabulary.sides.get(word):
            return known
        kind = vocabulary.rules.units.get(word) or vocabulary.rules.buildings.get(word)
        return Option(self._kind_words(kind, node), word, icon=kind.look) if kind else None

    def shown(self, vocabulary: Vocabulary, node: Node) -> Option:
        if self.key not in node.data:
            return Option(self.absent) if self.absent else MISSING
        known = self._shown(vocabulary, node, node.word(self.key))
        return replace(known, icon=None) if known else Option(node.text(self.key), tone=Tone.BAD)

    def words(self, vocabulary: Vocabulary, node: Node) -> str:
        return self.shown(vocabulary, node).label

    def _options(self, vocabulary: Vocabulary, node: Node) -> list[Option]:
        words = dict.fromkeys([*vocabulary.names, *vocabulary.sides, *vocabulary.kinds])
        known = filter(None, (self._shown(vocabulary, node, word) for word in words))
        options = [Option(self.absent, "")] * bool(self.absent) + [each for each in known if each.label != self.absent]
        return [_PICK, *(replace(each, ticked=as_word(each.value) == node.word(self.key)) for each in options)]

    def show(self, sheet: Sheet, node: Node) -> None:
        state, vocabulary, name = sheet.state, sheet.vocabulary, node.field(self.key)
        chosen = sheet.choice(name, self.shown(vocabulary, node), lambda: self._options(vocabulary, node))
        picker = sheet.picker(name)
        if chosen is _PICK:
            state.borrowed_tool = ThingPicker(state, name)
        elif chosen and not chosen.ticked:
            sheet.write(name, node.setting({self.key: chosen.value or None}))
        elif isinstance(picker, ThingPicker) and picker.picked:
            state.borrowed_tool = None
            sheet.write(name, self._naming(vocabulary, node, picker.picked))
        elif picker:
            sheet.flow.note(f"{picker.prompt} Esc cancels.", Tone.GOOD)
        named = vocabulary.placed.get(node.word(self.key), [])[:_MOST_OUTLINED]
        sheet.outline([on_map(state, Area.between(thing.at, thing.at)) for thing in named])

    def _naming(self, vocabulary: Vocabulary, node: Node, thing: MapEntry) -> Values:
        """A thing without a name is given one."""
        entry = Node.of(thing.path, vocabulary.state.entries(thing.table)[thing.entry])
        if entry.word("name"):
            return node.setting({self.key: entry.text("name")})
        name = vocabulary.unused_name(thing.label(vocabulary.rules))
        return entry.setting({"name": name}) | node.setting({self.key: name})


@dataclass(frozen=True)
class TriggerName(Slot):
    """Choosing a trigger that has no name gives it one."""

    absent: str = ""

    def _first(self, vocabulary: Vocabulary, node: Node) -> tuple[str, Values]:
        numbers = range(0 if self.absent else len(vocabulary.trigger_names))
        others = [number for number in numbers if node.path[:2] != ("triggers", number)]
        return vocabulary.name_of_trigger(others[-1]) if others else ("", {})

    def start(self, vocabulary: Vocabulary, node: Node) -> dict[str, Any]:
        name = self._first(vocabulary, node)[0]
        return {self.key: name} if name else {}

    def start_elsewhere(self, vocabulary: Vocabulary, node: Node) -> Values:
        return self._first(vocabulary, node)[1]

    def words(self, vocabulary: Vocabulary, node: Node) -> str:
        return node.text(self.key) or self.absent or MISSING.label

    def _options(self, vocabulary: Vocabulary, node: Node) -> list[Option]:
        held = node.word(self.key)
        options = {"": Option(self.absent, ticked=not held)} if self.absent else {}
        for number, name in enumerate(vocabulary.trigger_names):
            ticked = bool(name) and as_word(name) == held
            option = Option(name or f"Trigger {number + 1}", number, "" if name else "has no name yet", ticked=ticked)
            options.setdefault(as_word(name) or f"\n{number}", option)
        return list(options.values())

    def show(self, sheet: Sheet, node: Node) -> None:
        vocabulary, name = sheet.vocabulary, node.field(self.key)
        known = node.word(self.key) in vocabulary.trigger_words if self.key in node.data else bool(self.absent)
        shown = Option(self.words(vocabulary, node), tone=Tone.PLAIN if known else Tone.BAD)
        if (chosen := sheet.choice(name, shown, lambda: self._options(vocabulary, node))) and not chosen.ticked:
            word, naming = (None, {}) if chosen.value is None else vocabulary.name_of_trigger(chosen.value)
            sheet.write(name, naming | node.setting({self.key: word}))
