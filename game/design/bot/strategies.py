"""The order in which a playtest tries the styles."""

from dataclasses import replace

from game.design.bot.styles import STYLES, Strategy

_CAUTIONS = (1.3, 2.0, 0.9)  # a playtest's game has no second try at a night


def strategy_number(number: int) -> Strategy:
    """Each style in turn, and then each again with another seed."""
    seed, place = divmod(number, len(STYLES))
    style = list(STYLES.values())[place]
    first = seed % max(len(style.lists), 1)
    caution = style.caution * _CAUTIONS[seed % len(_CAUTIONS)]
    return replace(style, seed=seed, caution=caution, lists=style.lists[first : first + 1])
