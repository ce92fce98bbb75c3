"""Every condition and action as a sentence.

In a template, [these words] choose the kind, {this} is one of the blanks, and (a clause) is there only if its key is.
Of words written one|several, the number before them chooses.
"""

from dataclasses import replace

from game.content.entries.names import LONGEST_NAME
from game.content.entries.triggers import LONGEST_SPEECH
from game.content.sides import ENEMY, TOWN
from game.content.things import MAX_DAY, MAX_UNITS
from game.content.toml.table import LARGEST
from game.editor.forms.first_places import area_in_view, area_of_home, raid_start
from game.editor.forms.map_slots import Place, TriggerName, Who
from game.editor.forms.slots import Amounts, Choice, Flag, Health, Name, Number, Slot, Sound, Text
from game.editor.forms.templates import Inner, Sentence
from game.editor.forms.vocabulary import Vocabulary
from game.ui.inputs.drop_down import Option
from game.ui.inputs.stepper import Steps
from game.ui.inputs.text_box import BoxStyle

_DAYS = Steps(1, MAX_DAY)
_GOODS = Steps(1, LARGEST, 10)
_SPEECH = BoxStyle("", LONGEST_SPEECH, wraps=True)


def _buildable(vocabulary: Vocabulary) -> str:
    return next((kind.name for kind in vocabulary.rules.buildable), "")


def _soldier(vocabulary: Vocabulary) -> str:
    return next((kind.name for kind in vocabulary.rules.unit_kinds if kind.own and kind.weapon and not kind.leader), "")


def _last_name(vocabulary: Vocabulary) -> str:
    return next((option.label for option in reversed(list(vocabulary.names.values()))), "")


def _own_words(vocabulary: Vocabulary, typed: str) -> Option:
    return Option(typed[:LONGEST_NAME], typed[:LONGEST_NAME])


_BUILDING = Choice("building", lambda known: known.buildings, first=_buildable)
BLANKS: dict[str, Slot] = {
    "anyone": Who(),
    "everyone": Who(every=True),
    "every_foe": Who(every=True, otherwise=ENEMY),
    "hero_or_anyone": Who(absent="the hero"),
    "town_or_anyone": Who(absent="the town"),
    "area": Place("at", area_in_view),
    "home": Place("at", area_of_home),
    "at": Place("at"),
    "from": Place("from", first_tile=raid_start),
    "count": Number("count", usual=1),
    "least": Number("count", 2),
    "nights": Number("nights", 3, _DAYS),
    "day": Number("day", 2, _DAYS),
    "night": Number("night", 2, _DAYS),
    "any_day": Number("day", None, _DAYS, absent="any"),
    "last_day": Number("last_day", None, _DAYS, absent="any"),
    "people": Number("people", 12),
    "points": Number("points", 1000, Steps(1, LARGEST, 100)),
    "percent": Number("percent", 80, Steps(1, 100, 5)),
    "seconds": Number("seconds", 60, Steps(0.05, 86_400, 10, whole=False)),
    "delay": Number("delay", None, Steps(0, 90, 5, whole=False), usual=0),
    "later": Number("delay", 10, Steps(0, 90, 5, whole=False)),
    "stock": Amounts("", lambda known: known.resources, 100, _GOODS),
    "goods": Amounts("", lambda known: known.resources_and_people, 20, _GOODS),
    "raiders": Amounts("units", lambda known: known.enemies, 3, Steps(1, MAX_UNITS)),
    "building": _BUILDING,
    "buildings": replace(_BUILDING, counted=True),
    "units": Choice("unit", lambda known: known.units, first=_soldier, counted=True),
    "side": Choice("side", lambda known: known.sides, first=lambda known: TOWN),
    "turn": Choice("turn", lambda known: known.turns, "no turn", lambda known: 1, zero_is_absent=True),
    "ground": Choice("ground", lambda known: known.grounds),
    "sound": Sound("sound", lambda known: known.sounds, first=lambda known: "done", invent=_own_words),
    "speaker": Choice("speaker", lambda known: known.speakers, "a voice", _last_name, _own_words),
    "portrait": Choice("portrait", lambda known: known.portraits, invent=_own_words),
    "short_until": Choice("until", lambda known: known.hint_ends, "it is dismissed", counted=True),
    "phase": Choice("phase", lambda known: known.phases, "by day or night"),
    "usual_phase": Choice("phase", lambda known: known.phases, "by day, as usual"),
    "trigger": TriggerName("trigger"),
    "after": TriggerName("after", "the start"),
    "name": Name(),
    "health": Health(),
    "speech": Text("text", _SPEECH, "At last!"),
    "last_words": Text("text", _SPEECH, "It is over."),
    "goal_text": Text("text", BoxStyle("Your own words for it, if you like", 200, wraps=True)),
    "hint_text": Text("text", BoxStyle("", 10_000, wraps=True), "Build a house.", least_lines=2),
    "now": Flag("now", "in the night", "at once"),
    "optional": Flag("optional", "To win", "As a bonus"),
    "repeat": Flag("repeat", "fires once", "fires every time"),
    "parts": Inner("of", [{"kind": "survive", "nights": 3}]),
    "goal": Inner("goal", {"kind": "survive", "nights": 3}),
}


def sentence(kind: str, title: str, template: str, marker: str = "") -> Sentence:
    return Sentence.parse(kind, title, template, BLANKS, marker)


# A kind with two sentences takes the one whose marker is among its keys.
CONDITIONS = (
    sentence("reach", "Someone reaches a place", "{hero_or_anyone} [reaches] {area}"),
    sentence("enter", "Several are in a place", "(at least {least} of) {town_or_anyone} [is|are in] {area}"),
    sentence("escort", "Someone is escorted to a place", "{everyone} [is escorted to] {home}"),
    sentence("survive", "Nights are survived", "the town [has survived] {nights} night|nights"),
    sentence("stock", "The town holds goods", "the town [holds] {stock}"),
    sentence("population", "The town has people", "the town [houses and feeds] {people} person|people"),
    sentence("build", "Something is built", "the town [has built] {count} {buildings}"),
    sentence("destroy", "The enemy's buildings are destroyed", "every enemy building (on {at}) [is destroyed]"),
    sentence("destroy", "Something named is destroyed", "{every_foe} [is destroyed]", "who"),
    sentence("dies", "Someone dies", "{every_foe} [is dead]"),
    sentence("alive", "Someone is alive", "(at least {least} of) {anyone} [is|are alive]"),
    sentence("protect", "Someone is kept alive", "(at least {least} of) {anyone} [is|are kept alive]"),
    sentence("health", "Someone stays healthy", "{everyone} [has health of at least] {percent} percent"),
    sentence("score", "A score is reached", "the town [has scored] {points} point|points"),
    sentence("day", "A certain day has begun", "[day] {day} has begun", "day"),
    sentence("night", "A certain night has begun", "[night] {night} has begun", "night"),
    sentence("day", "It is day", "[it is day]"),
    sentence("night", "It is night", "[it is night]"),
    sentence("time", "Time has passed", "{seconds} second|seconds [has|have passed] since {after}"),
    sentence("fired", "A trigger has fired", "{trigger} [has fired]"),
    sentence("moved", "The hero has moved", "[the hero has moved]"),
    sentence("all", "All of several", "[all of these hold] {parts}"),
    sentence("any", "One of several", "[one of these holds] {parts}"),
    sentence("not", "None of several", "[none of these holds] {parts}"),
)

_SPAWNED = "(named {name}) (with {health} health) (on the side of {side})"
ACTIONS = (
    sentence("say", "Someone speaks", "{speaker} [says] {speech} (with the face of {portrait})"),
    sentence("side", "Someone changes side", "{everyone} [joins] {side}"),
    sentence("spawn", "Units appear", "{count} {units} [appears|appear] on {at} " + _SPAWNED),
    sentence("spawn", "A building appears", "one {building} [appears] on {at} (with {turn}) " + _SPAWNED, "building"),
    sentence("raid", "A raid comes", "{raiders} [attack] from {from} {now} (after {later} second|seconds)"),
    sentence("attack", "Enemies leave their posts", "{every_foe} [makes for the keep]"),
    sentence("give", "The town gets goods", "the town [gets] {goods}"),
    sentence("take", "The town loses goods", "the town [loses] {goods}"),
    sentence("ground", "The ground changes", "{area} [turns into] {ground}"),
    sentence("unlock", "A building is unlocked", "the {building} [is unlocked]"),
    sentence("goal", "A goal is added", "[there is a new goal] {goal}"),
    sentence("camera", "The view moves", "[the view moves] to {at}"),
    sentence("sound", "A sound plays", "the sound {sound} [plays]"),
    sentence("win", "The level is won", "[the level is won] (with the words {last_words})"),
    sentence("lose", "The level is lost", "[the level is lost] (with the words {last_words})"),
)

RAID = (
    sentence("", "", "On night {night} come"),
    sentence("", "", "{raiders}"),
    sentence("", "", "from {from} after {delay} second|seconds"),
)
GOAL_KEYS = ("optional", "last_day", "text")
