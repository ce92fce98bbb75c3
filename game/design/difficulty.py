"""A measurement in plain words and tables, for the terminal and the report alike."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.base.lines import counted
from game.design.measuring import TURTLE, Headroom, Measurement, Played
from game.design.nights import Night
from game.sim.world import WON

LITTLE_ROOM = 120  # percent
WALKOVER = 150  # for the turtle
LEVEL_WORDS = ("a walkover", "easy", "fair", "hard", "very hard")  # of those that have a headroom
NIGHT_WORDS = ("light", "costly", "close", "lost")

_MUCH_ROOM = 200
_NIGHT_COSTS = (20, 70)  # from which a night is costly, and close
_LONG_WAIT = 25  # percent of a night


class Table(NamedTuple):
    heads: Sequence[str]
    rows: Sequence[Sequence[object]]


def word_for(best: int, turtle: int | None) -> str:
    """From the best headroom, and the turtle's if it was measured."""
    if best < 100:
        return "very hard"
    if turtle is not None and turtle >= 100:
        return "a walkover" if turtle >= WALKOVER else "easy"
    if best < LITTLE_ROOM:
        return "hard"
    return "fair" if turtle is not None or best < _MUCH_ROOM else "easy"


def rating(measurement: Measurement) -> tuple[str, str]:
    """A word or two, and the sentence that explains it."""
    style, best = _best(measurement)
    turtle = measurement.headroom.get(TURTLE)
    if not measurement.stakes.can_be_won:
        return "nothing to win", "The level has no goals that win it, so it has no headroom."
    if best.never_won:
        return "never won", "The bot doesn't win it even without raids. A person may, so see why it lost."
    if not measurement.stakes.has_raids:
        return "no raids", f"The {style} style wins, and there are no raids to make larger."
    word = word_for(best.percent, turtle.percent if turtle else None)
    if best.percent < 100:
        return word, f"The bot loses it as written. At best, the {style} style wins {_limit(best)}."
    if turtle and turtle.percent >= 100:
        return word, f"Thoughtless play wins: the turtle style holds {_limit(turtle)}."
    holds = f"the {style} style holds {_limit(best)}"
    return word, f"Thoughtless play loses, and {holds}." if turtle else f"At best, {holds}."


def summary(measurement: Measurement) -> list[str]:
    """The sentences that follow the rating."""
    sample = measurement.sample
    sentences = [rating(measurement)[1], _worth_of_planning(measurement), *_spike_sentences(measurement)]
    sentences += [_luck(style, headroom) for style, headroom in measurement.headroom.items()]
    game = f"At {sample.raids_percent}% raids the planner"
    town = f"{counted(sample.buildings, 'building')} besides walls and roads"
    if sample.outcome == WON:
        sentences.append(f"{game} won with seed {sample.seed}, and its town had {town}.")
    elif measurement.stakes.can_be_won:
        sentences.append(f"{game} failed with seed {sample.seed}, {_ending(sample)} Its town had {town}.")
    if (share := measurement.first_blow_percent) is not None:
        sentences.append(
            f"{share}% of a night passes before the first blow{', which is a long wait' * (share > _LONG_WAIT)}."
        )
    if measurement.banned:
        sentences.append(banned_sentence(measurement.banned))
    return list(filter(None, sentences))


def banned_sentence(kinds: Iterable[str]) -> str:
    return f"Banned: {', '.join(sorted(set(kinds)))}."


def sample_name(measurement: Measurement) -> str:
    return f"the planner's game at {measurement.sample.raids_percent}% raids, with seed {measurement.sample.seed}"


def spike(measurement: Measurement) -> int | None:
    """The night on which the sample is lost, or else most of the narrowly lost games, or else that cost it most."""
    nights = measurement.sample.nights
    endings = _last_nights(_best(measurement)[1])
    return endings.most_common(1)[0][0] if endings and not any(n.why_lost for n in nights) else costliest(nights)


def costliest(nights: Sequence[Night]) -> int | None:
    worst = max(nights, key=lambda night: (bool(night.why_lost), _cost(night)), default=None)
    return worst.night if worst and (worst.why_lost or _cost(worst)) else None


def night_word(night: Night) -> str:
    """One of `NIGHT_WORDS`."""
    return NIGHT_WORDS[-1 if night.why_lost else bisect_right(_NIGHT_COSTS, _cost(night))]


def _cost(night: Night) -> float:
    fallen = 100 * night.losses / max(night.defenders, 1)
    return 2 * night.keep_damage_percent + fallen + 5 * night.buildings_lost + night.walls_lost


def headroom_table(measurement: Measurement) -> Table:
    rows = []
    for style, headroom in measurement.headroom.items():
        figure = "never won" if headroom.never_won else f"{headroom.percent}%{'' if headroom.lost_at else ' or more'}"
        lost = [game for game in headroom.games if game.raids_percent == headroom.lost_at and game.outcome != WON]
        rows.append((style, figure, f"At {headroom.lost_at}%, {_ending(lost[0])}" if lost else ""))
    return Table(("Style", "Headroom", "How it loses"), rows)


def nights_table(nights: Sequence[Night]) -> Table:
    heads: tuple[str, ...] = ("Night", "Enemies", "Length", "First blow", "Kills")
    heads += ("Defenders lost", "Buildings lost", "Walls lost", "Keep health")
    rows = [
        (
            night.night,
            night.enemies,
            f"{night.seconds:.0f} s",
            "none" if night.first_blow_seconds is None else f"{night.first_blow_seconds:.0f} s",
            night.kills,
            f"{night.losses} of {night.defenders}",
            night.buildings_lost,
            night.walls_lost,
            "none" if night.keep_health_percent is None else f"{night.keep_health_percent}%",
        )
        for night in nights
    ]
    return Table(heads, rows)


def _best(measurement: Measurement) -> tuple[str, Headroom]:
    return max(measurement.headroom.items(), key=lambda entry: (not entry[1].never_won, entry[1].percent))


def _limit(headroom: Headroom) -> str:
    if headroom.lost_at is None:
        return f"against the largest raids there can be, {headroom.percent}%"
    return f"against raids of up to {headroom.percent}%" if headroom.percent else "only without raids"


def _ending(game: Played) -> str:
    if game.nights and game.nights[-1].why_lost:
        return f"on night {game.nights[-1].night}. {game.why_lost}"
    return f"on day {game.day}. {game.why_lost}"


def _worth_of_planning(measurement: Measurement) -> str:
    style, best = _best(measurement)
    turtle = measurement.headroom.get(TURTLE)
    if not turtle or not turtle.percent or not turtle.lost_at or len(measurement.headroom) == 1:
        return ""
    if best.percent == turtle.percent:
        return "No style does better than the turtle, so planning gains nothing here."
    return f"The {style} style withstands {best.percent / turtle.percent:.2f} times the raids that the turtle does."


def _luck(style: str, headroom: Headroom) -> str:
    most = max((game.raids_percent for game in headroom.games if game.outcome == WON), default=0)
    if headroom.lost_at is None or most <= headroom.lost_at:
        return ""
    return f"Luck counts: one seed of the {style} style also wins at {most}%."


def _last_nights(headroom: Headroom) -> Counter[int]:
    if headroom.never_won:
        return Counter()
    ends = (game.nights[-1] for game in headroom.narrow_losses if game.nights)
    return Counter(sorted(night.night for night in ends if night.why_lost))


def _spike_sentences(measurement: Measurement) -> list[str]:
    style, best = _best(measurement)
    nights = measurement.sample.nights
    if (night := spike(measurement)) is None:
        return ["No night is a spike: none cost the planner anything."] if nights else []
    facts: dict[int, list[str]] = {night: []}
    for number, count in _last_nights(best).most_common(1):
        games = counted(len(best.narrow_losses), "game")
        facts.setdefault(number, []).append(f"ends {count} of the {games} that the {style} style loses most narrowly")
    if dearest := costliest(nights):
        facts.setdefault(dearest, []).append(f"costs the planner most at {measurement.sample.raids_percent}% raids")
    first = f"The spike is night {night}: it {', and '.join(facts.pop(night))}."
    return [first, *(f"Night {number} {' and '.join(fact)}." for number, fact in facts.items())]
