"""Reading a level file, with all its mistakes reported at once."""

from dataclasses import replace

from game.base.problems import InputError, from_newer_release
from game.content.entries.art import LevelPlace, read_art
from game.content.entries.conditions import ConditionReader
from game.content.entries.decorations import read_decorations
from game.content.entries.names import Names
from game.content.entries.placing import Placing
from game.content.entries.things import ThingReader
from game.content.entries.triggers import TriggerReader
from game.content.grids import read_terrain
from game.content.landscapes import DEFAULT_LANDSCAPE
from game.content.level import Level
from game.content.rules import Rules
from game.content.rules_file import laid_over
from game.content.scenario.triggers import Say
from game.content.things import MAX_BUILDINGS, MAX_DECORATIONS, MAX_RAIDS, MAX_UNITS
from game.content.toml.document import Document
from game.content.toml.table import Table
from game.terrain import Terrain

LEVEL_FORMAT = 2  # it only adds keys to format 1, so one reader takes both
MAX_GOALS = 20
MAX_HINTS = 200
MAX_TRIGGERS = 500
LONGEST_STORY = 1_200
MOST_ENTRIES = {
    "buildings": MAX_BUILDINGS,
    "units": MAX_UNITS,
    "decorations": MAX_DECORATIONS,
    "raids": MAX_RAIDS,
    "goals": MAX_GOALS,
    "hints": MAX_HINTS,
    "triggers": MAX_TRIGGERS,
}


def read_level(document: Document, base_rules: Rules, default_name: str) -> Level:
    level = salvage_level(document, base_rules, default_name)
    document.raise_problems()
    return level


def salvage_level(
    document: Document,
    base_rules: Rules,
    default_name: str,
    terrain: Terrain | None = None,
    place: LevelPlace | None = None,
    anywhere: bool = False,
) -> Level:
    """The level without whatever is wrong in it, which is left in `document.problems`.

    It raises only where there is no land to show. A `terrain` stands in for the document's [map]. With `anywhere`,
    things stay even where they can't stand.
    """
    top = Table(document)
    version = top.integer("format", LEVEL_FORMAT, low=1)
    if version > LEVEL_FORMAT:
        top.report("format", from_newer_release("level", version, LEVEL_FORMAT))
        document.raise_problems()
    top.text("pack", "")  # it has chosen `base_rules`
    rules, lost_words = _own_rules(top, base_rules)
    known_problems = len(document.problems)
    grids = top.table("map")
    terrain = replace(terrain, grounds=rules.grounds) if terrain else read_terrain(grids, rules.grounds)
    grids.finish()
    name = top.text("name", default_name)
    about = top.text("about", "")
    briefing = top.text("briefing", "", longest=LONGEST_STORY)
    ending = top.text("ending", "", longest=LONGEST_STORY)
    art = read_art(top, place)
    landscape = _landscape(top, rules)
    stock = top.counts("stock", (*rules.resources, "people")) if "stock" in top else dict(rules.stock)
    if stock.get("people", 0) > MAX_UNITS:
        top.table("stock").report("people", f"a level starts with at most {MAX_UNITS:,} people.")

    names = Names(document.data, rules)
    placing = Placing(terrain, rules, anywhere)
    things = ThingReader(rules, names, placing)
    conditions = ConditionReader(rules, names, placing)
    buildings = [things.building(table) for table in top.tables("buildings", MAX_BUILDINGS)]
    units = [things.unit(table) for table in top.tables("units", MAX_UNITS)]
    raids = [things.raid(table) for table in top.tables("raids", MAX_RAIDS)]
    goals = [goal for n, table in enumerate(top.tables("goals", MAX_GOALS)) for goal in conditions.goals(table, n)]
    hints = [conditions.hint(table) for table in top.tables("hints", MAX_HINTS)]
    reader = TriggerReader(rules, names, placing, things, conditions, goals)
    triggers = [reader.trigger(table) for table in top.tables("triggers", MAX_TRIGGERS)]
    decorations = read_decorations(top, placing)
    speeches = (action for trigger in filter(None, triggers) for action in trigger.actions if isinstance(action, Say))
    portraits = [speech.portrait for speech in speeches if speech.portrait and speech.portrait not in rules.looks]
    if looks := [*(each.look for each in decorations), *portraits]:
        rules = replace(rules, level_looks=tuple(dict.fromkeys(looks)))
    top.finish()

    # A mistake in [rules] puts all of them aside, which doesn't make the lines that use their new words wrong.
    document.problems[known_problems:] = [
        problem for problem in document.problems[known_problems:] if problem.unknown_word not in lost_words
    ]
    if terrain is None:
        raise InputError(*sorted(document.problems, key=lambda problem: problem.line or 0))
    return _with_locked_kinds_buildable(
        Level(
            name=name,
            about=about,
            briefing=briefing,
            ending=ending,
            terrain=terrain,
            rules=rules,
            people=stock.pop("people", 0),
            stock=stock,
            buildings=tuple(filter(None, buildings)),
            units=tuple(filter(None, units)),
            raids=tuple(filter(None, raids)),
            goals=tuple(goals),
            hints=tuple(hints),
            triggers=tuple(filter(None, triggers)),
            decorations=decorations,
            art=art,
            landscape=landscape,
            source={key.lower(): value for key, value in document.data.items()} | {"name": name},
        )
    )


def _landscape(top: Table, rules: Rules) -> str:
    if rules.landscapes and not top.document.stored:
        return top.choice("landscape", rules.landscapes, DEFAULT_LANDSCAPE) or DEFAULT_LANDSCAPE
    return top.text("landscape", DEFAULT_LANDSCAPE).strip().lower()


def rules_of(document: Document, base_rules: Rules) -> Rules:
    """Those that its map is read by."""
    return _own_rules(Table(document), base_rules)[0]


def _own_rules(top: Table, base: Rules) -> tuple[Rules, set[str]]:
    """If [rules] has a mistake: the base, and the words that are lost with the level's own."""
    if "rules" not in top:
        return base, set()
    known_problems = len(top.document.problems)
    rules = laid_over(base, top.table("rules"), base.origin)
    if len(top.document.problems) == known_problems:
        return rules, set()
    return base, _words(rules) - _words(base)


def _words(rules: Rules) -> set[str]:
    grounds = (word for ground in rules.grounds for word in (ground.name, ground.symbol) if word)
    return {*rules.buildings, *rules.units, *rules.resources, *grounds}


def _with_locked_kinds_buildable(level: Level) -> Level:
    """So a pack can keep a building out of every level but those that unlock it."""
    kinds = level.rules.buildings
    closed = (kinds[name] for name in level.unlockable if not kinds[name].buildable and not kinds[name].upgrade_of)
    unlocked = {kind.name: replace(kind, buildable=True) for kind in closed}
    return replace(level, rules=replace(level.rules, buildings={**kinds, **unlocked})) if unlocked else level
