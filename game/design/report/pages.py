"""The pages of a playtest and of a measurement. `world` is the end of the game that each shows."""

from collections import Counter
from collections.abc import Iterator, Sequence

from game.base.lines import capitalised
from game.base.problems import Problem
from game.content.palette import colour_of
from game.design import difficulty
from game.design.measuring import Measurement
from game.design.playtest import PlaytestResult
from game.design.report import land
from game.design.report.charts import Series, chart
from game.design.report.heatmaps import Heatmaps
from game.design.report.markup import page, png, table, text
from game.design.statistics import GameStatistics, NightPlaces
from game.sim.systems.raids import raids_on
from game.sim.world import World
from game.words.amounts import describe_units

_KEEP_INK = 0x3A74D4


def playtest_page(
    world: World,
    result: PlaytestResult,
    remarks: Sequence[str],
    statistics: GameStatistics,
    findings: Sequence[Problem],
) -> str:
    spike = difficulty.costliest(statistics.log.fought)
    sentences = [result.reason, *remarks, statistics.log.why_lost or ""]
    sentences.append(f"The spike is night {spike}, which cost its best game most." if spike else "")
    sentences.append("To learn how hard the level is, add --measure.")
    games = [
        (
            a.strategy.name if a.strategy else "doing nothing",
            a.strategy.seed if a.strategy else "",
            "out of time" if a.out_of_time else a.outcome,
            a.day,
        )
        for a in (result.idle, *result.attempts)
    ]
    parts = [
        _verdict(world, "won" if result.won else "not proven", sentences),
        *_one_game(world, statistics, "the bot's best game", spike, findings),
        "<h2>Games</h2>",
        table(("Strategy", "Seed", "Outcome", "Day"), games),
    ]
    return page(world.level.name, parts)


def measurement_page(world: World, measurement: Measurement, findings: Sequence[Problem]) -> str:
    sample = measurement.sample
    assert sample.statistics
    played = (game for headroom in measurement.headroom.values() for game in headroom.games)
    games = [
        (game.style, f"{game.raids_percent}%", game.seed, game.outcome, game.day, game.why_lost or "")
        for game in sorted(played, key=lambda game: (game.style, game.raids_percent))
    ]
    which = difficulty.sample_name(measurement)
    parts = [
        _verdict(world, difficulty.rating(measurement)[0], difficulty.summary(measurement)),
        "<h2>Headroom</h2>",
        f"<p class=note>The largest raids at which a style wins at least half of its {len(measurement.seeds)} seeds. "
        "100% is the level as written. The search goes in steps of 4%, and other seeds may move the figure by more. "
        "The planner is the best that the bot can do, and the turtle is the best thoughtless play.</p>",
        table(*difficulty.headroom_table(measurement)),
        *_one_game(world, sample.statistics, which, difficulty.spike(measurement), findings),
        f"<h2>Games</h2><details><summary>All {len(games)} that the search needed</summary>",
        table(("Style", "Raids", "Seed", "Outcome", "Day", "Why"), games),
        "</details>",
    ]
    return page(world.level.name, parts)


def _verdict(world: World, word: str, sentences: Sequence[str]) -> str:
    first, *rest = map(text, filter(None, sentences))
    items = "".join(f"<li>{sentence}</li>" for sentence in rest)
    return f"<h1>{text(world.level.name)}: {word}</h1><div class=verdict><p>{first}</p><ul>{items}</ul></div>"


def _one_game(
    world: World, statistics: GameStatistics, which: str, spike: int | None, findings: Sequence[Problem]
) -> Iterator[str]:
    yield f"<h2>Nights</h2><p class=note>This table, and the maps and charts below, show {text(which)}.</p>"
    yield table(*difficulty.nights_table(statistics.log.fought), figures=True, marked=spike)
    yield f'<h2>The town at the end</h2><img alt="The map at the end" src="{png(land.picture(world))}">'
    yield "<h2>Findings</h2>"
    yield table(("Severity", "Line", "Message"), [(f.severity, f.line or "", f.message) for f in findings])
    yield from _heatmaps(world, statistics, spike)
    yield from _by_day(world, statistics)


def _heatmaps(world: World, statistics: GameStatistics, spike: int | None) -> Iterator[str]:
    nights = {
        n: each for n, each in statistics.places.items() if each.traffic or each.kills or each.losses or each.ruins
    }
    yield "<h2>Heatmaps by night</h2>"
    if not nights:
        yield "<p>None: nobody came, and nobody fell.</p>"
        return
    maps = Heatmaps(world, nights.values())
    yield (
        "<p class=note>North is up: x runs along the top and y down the side, as in the level's file. Higher ground "
        "is paler, and steep ground darker. Every night has the same scale, and includes the day before it.</p>"
    )
    yield maps.key()
    for number, places in nights.items():
        yield f"<h3>Night {number}{': the spike' * (number == spike)}</h3>"
        yield f"<p>{text(_what_happened(world, number, places))}</p>{maps.row(places)}"


def _what_happened(world: World, night: int, places: NightPlaces) -> str:
    rules = world.rules
    raids = raids_on(world.setting, night)
    sentences = [f"From {raid.start[0]},{raid.start[1]}: {describe_units(raid.units, rules)}." for raid in raids]
    if ruins := Counter(kind for kind, _, _ in places.ruins):
        kind, (x, y), _ = places.ruins[0]
        broken = ", ".join(rules.buildings[name].counted(count) for name, count in ruins.items())
        first = f"the {rules.buildings[kind].label} at {x},{y}"
        sentences.append(
            f"Destroyed: {broken}, beginning with {first}." if ruins.total() > 1 else f"Destroyed: {first}."
        )
    return " ".join(sentences)


def _by_day(world: World, statistics: GameStatistics) -> Iterator[str]:
    palette = land.palette_for(world.level.rules)
    dawns = statistics.dawns
    days = [dawn.day for dawn in dawns]
    keep = next((kind.label for kind in world.rules.buildings.values() if kind.heart), "keep")
    stocks = [
        Series(resource.label, colour_of(resource.colour, palette), [dawn.stock[name] for dawn in dawns])
        for name, resource in world.rules.resources.items()
    ]
    yield "<h2>By day</h2><p class=note>The last point is the game's end, and the key gives its figures.</p>"
    yield "<div class=row>"
    yield chart(f"{capitalised(keep)} health at dawn", days, [Series(keep, _KEEP_INK, [dawn.keep for dawn in dawns])])
    yield chart("Stock at dawn", days, stocks)
    yield "</div>"
