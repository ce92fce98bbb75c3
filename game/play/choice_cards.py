"""The cards by which a boon and the leader's abilities are chosen."""

from functools import lru_cache

from game.base.lines import Line, Tone, counted
from game.content.kinds import ABILITY_SLOTS, Ability
from game.content.rules import Rules
from game.play.requests import Consider, PlayRequest, PlayValues
from game.play.slots import ABILITY_KEYS
from game.sim.commands.choices import ability_choices
from game.sim.commands.kinds import ChooseBoon, Equip
from game.sim.world import World
from game.ui.cards import Card, draw_cards
from game.ui.gui import Gui
from game.words.changes import describe_ability, describe_boon


def draw_choice_cards(gui: Gui, values: PlayValues, bottom: int) -> PlayRequest | None:
    return (_draw_abilities if values.cards == "abilities" else _draw_boons)(gui, values, bottom)


@lru_cache(maxsize=32)
def boon_lines(rules: Rules, name: str, lacking: frozenset[str]) -> tuple[Line, ...]:
    boon = rules.boons[name]
    return Line(boon.about, Tone.QUIET), *map(Line, describe_boon(boon, rules, lacking))


def _draw_boons(gui: Gui, values: PlayValues, bottom: int) -> PlayRequest | None:
    world = values.world
    cards = []
    for name in world.offer:
        boon = world.rules.boons[name]
        effects = values.consequences(values.plan(ChooseBoon(name)))
        cards.append(Card(boon.title, boon.look, [*boon_lines(world.rules, name, world.level.lacking), *effects]))
    title = "Choose a boon first, or end the day again" if values.cards == "boon_reminder" else "Choose a boon"
    number, clicked = draw_cards(gui, title, cards, "Look at the map", bottom, wait_for_mouse=True)
    if number is None:
        return "close_cards" if clicked else None
    command = ChooseBoon(world.offer[number])
    return command if clicked else Consider(command)


def carried_abilities(world: World) -> tuple[str, ...]:
    leader = world.leader()
    return () if leader is None else tuple(ability.key for ability in world.abilities_of(leader))


def can_choose_abilities(values: PlayValues) -> bool:
    """Only on the first day, since later the first click would fix the choice."""
    world = values.world
    offered = world.day == 1 and len(ability_choices(world)) > ABILITY_SLOTS
    return offered and not values.plan(Equip(carried_abilities(world))).refusal


def _draw_abilities(gui: Gui, values: PlayValues, bottom: int) -> PlayRequest | None:
    """The last two that were clicked are carried, so there is a valid choice at every moment."""
    if not can_choose_abilities(values):
        return "close_cards"
    carried = carried_abilities(values.world)
    keys = dict(zip(carried, map(values.key_name, ABILITY_KEYS), strict=True))
    leader = values.world.leader()
    choices = () if leader is None else values.world.kind_of(leader).abilities
    cards = [_ability_card(ability, ability.key in values.world.withheld, keys.get(ability.key)) for ability in choices]
    number, clicked = draw_cards(gui, "Click the two abilities to take into this level", cards, "Done", bottom)
    if not clicked:
        return None
    if number is None:
        return "keep_abilities"
    key = choices[number].key
    return Equip((*(other for other in carried if other != key), key)[-ABILITY_SLOTS:])


def _ability_card(ability: Ability, locked: bool, key: str | None) -> Card:
    """One that is carried has a `key`."""
    if locked:
        price = Line(f"Unlocked by {counted(ability.stars, 'star')} in the campaign.", Tone.GOLD)
        return Card(ability.name, ability.look, [Line(ability.about, Tone.QUIET), price], locked=True)
    lines = [Line(ability.about), *(Line(text, Tone.GOLD) for text in describe_ability(ability))]
    return Card(ability.name, ability.look, lines, key is not None, key or "")
