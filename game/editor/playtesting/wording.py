"""A playtest's results as the panel says them."""

from game.base.lines import Line, Tone, capitalised, counted
from game.design import difficulty
from game.design.measuring import Measurement
from game.design.nights import Night
from game.design.playtester.studies import Verdict
from game.sim.world import LOST, WON

NIGHT_TONES = dict(zip(difficulty.NIGHT_WORDS, (Tone.GOOD, Tone.GOLD, Tone.WARNING, Tone.BAD), strict=True))


def verdict_lines(verdict: Verdict) -> tuple[Line, Line]:
    """A heading, and the sentences under it."""
    best, idle = verdict.best, verdict.idle
    outcome = {WON: "wins", LOST: "loses"}.get(idle.outcome)
    idling = f"Doing nothing {outcome} on day {idle.day}." if outcome else "Doing nothing neither wins nor loses."
    if idle.out_of_time:
        idling = f"Doing nothing was given up on day {idle.day}."
    if not verdict.stakes.can_be_won:
        return Line("Nothing to win", Tone.WARNING), Line(f"No goal or trigger wins the level. {idling}")
    if best.outcome == WON:
        return Line("The bot wins", Tone.GOOD), Line(f"The {best.style} style won on day {best.day}. {idling}")
    lost = f"No style won, though a person may. The {best.style} style got to day {best.day}. {best.why_lost}"
    return Line("Not proven", Tone.WARNING), Line(f"{lost} {idling}")


def measurement_lines(measurement: Measurement) -> tuple[Line, Line]:
    word, sentence = difficulty.rating(measurement)
    if word not in difficulty.LEVEL_WORDS:
        return Line(capitalised(word), Tone.GOLD), Line(sentence)
    headrooms = ", ".join(f"{style} {figure}" for style, figure, _ in difficulty.headroom_table(measurement).rows)
    spike = difficulty.spike(measurement)
    words = f"The largest raids that each style beats: {headrooms}."
    words += f" The skull is on the spike, night {spike}." if spike else ""
    return Line(f"Measured: {word}", Tone.GOLD), Line(words)


def night_lines(night: Night) -> list[Line]:
    word = difficulty.night_word(night)
    losses = [f"{night.losses} of {counted(night.defenders, 'defender')}"] * bool(night.losses)
    losses += [counted(n, noun) for n, noun in ((night.buildings_lost, "building"), (night.walls_lost, "wall")) if n]
    losses += [f"{night.keep_damage_percent}% of the keep"] * bool(night.keep_damage_percent)
    cost = f"Lost {', '.join(losses)}." if losses else "Nothing was lost."
    blow = f", with the first blow after {night.first_blow_seconds:.0f} s" if night.first_blow_seconds else ""
    fight = f"{counted(night.enemies, 'raider')}. It took {night.seconds:.0f} s{blow}."
    return [Line(f"Night {night.night}: {word}", NIGHT_TONES[word]), Line(f"{fight} {cost} {night.why_lost or ''}")]
