"""What a level's sentences may name, as the options of their lists."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import count

from game.base.lines import capitalised
from game.content.kinds import Kind
from game.content.packs.art_files import SOUND_NAMES
from game.content.packs.finding import pack_or_its_base
from game.content.palette import colour_in
from game.content.sides import ENEMY, NEUTRAL, SIDES, TOWN
from game.content.things import Placed
from game.editor.forms.node import Node, Values, as_word, lowered
from game.editor.state import EditorState
from game.ui.inputs.drop_down import Option

Words = Mapping[str, Option]  # by the word that the file holds, in lower case

SIDE_LABELS = {TOWN: "the town", ENEMY: "the enemy", NEUTRAL: "the neutrals"}
_TURNS = ("a quarter turn", "a half turn", "three quarter turns")


class Vocabulary:
    """Of one revision of the level."""

    def __init__(self, state: EditorState) -> None:
        self.state = state
        self.revision = state.revision
        self.level = state.level
        self.rules = state.rules

    def kind_of(self, node: Node) -> Kind | None:
        """Of a thing, placed or spawned."""
        is_building = node.path[0] == "buildings" or "building" in node.data
        kinds: Mapping[str, Kind] = self.rules.buildings if is_building else self.rules.units
        return kinds.get(node.word("building") or node.word("unit") or node.word("kind"))

    @cached_property
    def placed(self) -> dict[str, list[Placed]]:
        """The named buildings and units, by word."""
        found: dict[str, list[Placed]] = {}
        for thing in (thing for things in (self.level.buildings, self.level.units) for thing in things if thing.name):
            found.setdefault(as_word(thing.name), []).append(thing)
        return found

    @cached_property
    def spawns(self) -> list[Node]:
        triggers = (Node.of(("triggers", n), each) for n, each in enumerate(self.state.entries("triggers")))
        return [action for each in triggers for action in each.items("do", "") if action.word("kind") == "spawn"]

    @cached_property
    def names(self) -> Words:
        """Those on the map come last."""
        named = [(each.text("name"), each.word("unit") or each.word("building")) for each in self.spawns]
        named += [(things[0].name, things[0].kind) for things in self.placed.values()]
        kinds = ((name, self.kinds.get(kind, Option(""))) for name, kind in named if name.strip())
        return {as_word(name): Option(name, name, kind.label, kind.icon) for name, kind in kinds}

    @cached_property
    def units(self) -> Words:
        return _of_kinds(self.rules.units.values())

    @cached_property
    def buildings(self) -> Words:
        return _of_kinds(self.rules.buildings.values())

    @cached_property
    def kinds(self) -> Words:
        return _of_kinds([*self.rules.units.values(), *self.rules.buildings.values()])

    @cached_property
    def enemies(self) -> Words:
        return _of_kinds(kind for kind in self.rules.unit_kinds if kind.enemy)

    @cached_property
    def resources(self) -> Words:
        return distinct(Option(each.label, name, icon=each.look) for name, each in self.rules.resources.items())

    @cached_property
    def resources_and_people(self) -> Words:
        return distinct([*self.resources.values(), Option("people", "people")])

    @cached_property
    def sides(self) -> Words:
        return distinct(Option(SIDE_LABELS[side], side) for side in SIDES)

    @cached_property
    def turns(self) -> Words:
        return distinct(Option(label, turn) for turn, label in enumerate(_TURNS, 1))

    @cached_property
    def phases(self) -> Words:
        return distinct(Option(f"by {phase}", phase) for phase in ("day", "night"))

    @cached_property
    def hint_ends(self) -> Words:
        return {"moved": Option("the hero has moved", "moved"), **self.kinds}

    @cached_property
    def grounds(self) -> Words:
        colour = self.state.art.colour
        return distinct(Option(each.label, each.name, colour=colour(each.colour)) for each in self.rules.grounds)

    @cached_property
    def colours(self) -> Words:
        return distinct(Option(name, name, colour=colour) for name, colour in self.state.art.palette.items())

    def own_colour(self, typed: str) -> Option | None:
        code = "#" + typed.lower().removeprefix("#")
        colour = colour_in(code, {})
        return None if colour is None else Option(code, code, colour=colour)

    @cached_property
    def landscapes(self) -> Words:
        known = self.state.art.landscapes
        return distinct(Option(known[name].label if name in known else name, name) for name in self.rules.landscapes)

    @cached_property
    def sounds(self) -> Words:
        own = pack_or_its_base(self.rules.origin).sound_files
        return distinct(Option(name, name) for name in dict.fromkeys([*own, *SOUND_NAMES]))

    @cached_property
    def models(self) -> Words:
        return distinct(Option(name, name) for name in pack_or_its_base(self.rules.origin).model_files.names)

    @cached_property
    def speakers(self) -> Words:
        people = (
            replace(each, label=capitalised(each.label), value=capitalised(key)) for key, each in self.units.items()
        )
        return {**self.names, **{word: each for word, each in distinct(people).items() if word not in self.names}}

    @cached_property
    def portraits(self) -> Words:
        known = {**self.names, **self.kinds}
        return distinct([*known.values(), *(each for word, each in self.models.items() if word not in known)])

    @cached_property
    def trigger_names(self) -> list[str]:
        """Empty for one that has none."""
        return [str(lowered(trigger).get("name", "")).strip() for trigger in self.state.entries("triggers")]

    @cached_property
    def trigger_words(self) -> set[str]:
        return set(map(as_word, self.trigger_names))

    def name_of_trigger(self, number: int) -> tuple[str, Values]:
        """And what gives it one, if it has none."""
        if name := self.trigger_names[number]:
            return name, {}
        name = _unused("Trigger", number + 1, self.trigger_words)
        return name, {("triggers", number, "name"): name}

    def unused_name(self, label: str) -> str:
        return _unused(capitalised(label)[:80], 1, {*self.names, *self.kinds})


def _unused(stem: str, first: int, taken: Collection[str]) -> str:
    return next(name for number in count(first) if as_word(name := f"{stem} {number}") not in taken)


def _of_kinds(kinds: Iterable[Kind]) -> Words:
    return distinct(Option(kind.label, kind.name, icon=kind.look) for kind in kinds)


def distinct(options: Iterable[Option]) -> Words:
    """Those that would share a label show their words too."""
    by_word = {as_word(option.value): option for option in options}
    uses = Counter(option.label for option in by_word.values())
    return {
        word: option if uses[option.label] == 1 else replace(option, label=f"{option.label} ({word})")
        for word, option in by_word.items()
    }
