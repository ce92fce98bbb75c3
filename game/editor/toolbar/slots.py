"""What each tab of the toolbar offers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.base.lines import capitalised
from game.content.landscapes import Landscape
from game.content.looks import ARROW, Look
from game.content.packs.finding import pack_or_its_base
from game.content.rules import Rules
from game.editor.toolbar.pictures import Picture, Sign, Swatch, ground_picture
from game.scene.art import Art

TABS = {
    "Ground": "Paint what the land is made of.",
    "Height": "Hills, cliffs, ramps and rivers.",
    "Colours": "Give tiles a colour of their own. It changes nothing in play.",
    "Buildings": "The town's and the enemy's.",
    "Units": "Soldiers, enemies and raids.",
    "Decorations": "Any of the pack's models, only as art.",
}
CLEAR = ""  # the key of the slot that clears colours or decorations
RAID = ""  # and of the one among the units that places a raid

_HEIGHT_TOOLS = {
    "raise": "By any number of steps: a hill if Sloped, a plateau if Sheer.",
    "lower": "By any number of steps.",
    "set_height": "To a number, which Alt+click takes from the land.",
    "level": "To the height where the stroke starts.",
    "smooth": "Evens out steep places.",
    "cliff": "One stroke makes a ridge, a plateau or a canyon, with an edge that can't be walked.",
    "ramp": "Drag from the low land to the high, for a slope that can be walked.",
    "river": "Draw from its source. Its bed runs level or downhill. Paint ground across it for a ford.",
}
# The game's own models that mean nothing on the land.
_INTERFACE_MODELS = ("tool_", "ability_", "damage_", "far_", "demolish", "goal_flag", "raid_banner")


class Choice(NamedTuple):
    tab: str
    key: str


@dataclass(frozen=True)
class Slot:
    choice: Choice
    name: str
    picture: Picture
    about: str = ""
    note: str = ""  # tells it from another of that name


def slots_of(tab: str, rules: Rules, art: Art, landscape: Landscape) -> list[Slot]:
    offered = _offered(tab, rules, art, landscape)
    slots = [Slot(Choice(tab, key), capitalised(label), picture, about) for key, label, picture, about in offered]
    uses = Counter(slot.name for slot in slots)
    return [replace(slot, note=slot.choice.key) if uses[slot.name] > 1 else slot for slot in slots]


def _offered(tab: str, rules: Rules, art: Art, landscape: Landscape) -> Iterator[tuple[str, str, Picture, str]]:
    """Each with its key, its label, its picture and what it is for."""
    match tab:
        case "Ground":
            for ground in rules.grounds:
                about = "It can be walked." if ground.walkable else "It can't be walked."
                yield ground.name, ground.label, ground_picture(ground, art, landscape), about
        case "Height":
            for key, about in _HEIGHT_TOOLS.items():
                if key != "river" or any(ground.water for ground in rules.grounds):
                    yield key, "flatten" if key == "level" else key.replace("_", " "), Look(f"tool_{key}"), about
        case "Colours":
            yield CLEAR, "no colour", Sign("close"), "Gives tiles their ground's own colour again."
            for name, value in art.palette.items():
                yield name, f"colour {name}", Swatch(value & 0xFFFFFF), f"#{value & 0xFFFFFF:06x}"
        case "Buildings":
            for building in sorted(rules.buildings.values(), key=lambda kind: not kind.buildable):
                yield building.name, building.label, building.look, building.about
        case "Units":
            for unit in rules.unit_kinds:
                yield unit.name, unit.label, unit.look, unit.about
            yield RAID, "raid", Look("raid_banner"), "A new raid. Double click it to say who comes, and when."
        case "Decorations":
            yield CLEAR, "clear", Sign("erase"), "Removes the decorations under the brush, and nothing else."
            for name in _decorations(rules, art, landscape):
                label = name.removeprefix("litter_").replace("_", " ")
                yield name, label, Look(name), "Shift+click mixes it with the others that are chosen."


def _decorations(rules: Rules, art: Art, landscape: Landscape) -> list[str]:
    """What this land grows comes first, and buildings and people last."""
    hidden = {ARROW.model, *(weapon.look.model for weapon in rules.weapons if weapon and weapon.missile)}
    grown = [*landscape.models, *(name for ground in rules.grounds for name in ground.scenery)]
    kinds = {kind.look.model for kind in (*rules.buildings.values(), *rules.unit_kinds)}
    kinds |= {look.model for kind in rules.buildings.values() if kind.rent for _, look in kind.rent.stages}
    names = [
        name
        for name in pack_or_its_base(rules.origin).model_files.names
        if name in grown or name not in hidden
        if not name.startswith(_INTERFACE_MODELS) and not (art.has_model(name) and art.figure(name).model.joins)
    ]
    return sorted(names, key=lambda name: (name not in grown, name in kinds, name.startswith("litter_"), name))
