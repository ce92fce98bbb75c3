"""Goods and raiders, counted."""

from collections.abc import Mapping

from game.content.kinds import Goods
from game.content.rules import Rules


def describe_goods(goods: Goods, rules: Rules, sign: str = "") -> str:
    """With `sign` as "+", gains have a plus."""
    amounts = (f"{amount:{sign}} {rules.resources[name].label}" for name, amount in goods.items() if amount)
    return ", ".join(amounts) or "nothing"


def describe_units(units: Mapping[str, int], rules: Rules) -> str:
    return ", ".join(rules.units[name].counted(count) for name, count in units.items())


def describe_people(count: int) -> str:
    return f"{count} {'person' if count == 1 else 'people'}"
