import pytest

from game.content.draft import Draft
from game.design.check import check_draft
from game.design.checks import outlook
from tests.design.scenarios import CLIFF, RIVER, SAY, scenario, trigger
from tests.support.worlds import RULES, block, meadow

MOVED = '{ kind = "moved" }'
NEVER = '{ kind = "all", of = [{ kind = "day" }, { kind = "night" }] }'
FAR = '{ kind = "reach", at = [19, 5] }'
TWO_NIGHTS = '{ kind = "survive", nights = 2 }'
PASS = '{ kind = "ground", at = [10, 5], to = [18, 5], ground = "grass" }'
MILLER = '{ kind = "villager", at = [8, 8], name = "Miller", side = "neutral" }'
ESCORT = '{ kind = "escort", who = "Miller", at = [5, 0], to = [6, 2] }'
FREE = '{ kind = "side", who = "Miller", side = "town" }'
GOLD = "[rules.resources.gold]\n"
GIFT = '{ kind = "give", gold = 5 }'
BARRIER = [tile for tile in block(4, 4, 3, 3) if tile != (5, 5)]
MINE = '[rules.buildings.mine]\nmodel = "house"\nhealth = 9\n'
SEAM = '[rules.grounds.seam]\nsymbol = "g"\nwalkable = false\n'


def findings(**level):
    return check_draft(Draft(scenario(**level), RULES))


def gold(amount):
    return f'{{ kind = "stock", gold = {amount} }}'


def fired(name):
    return f'{{ kind = "fired", trigger = "{name}" }}'


def raid(night):
    return f"{{ night = {night}, from = [19, 5], units = {{ raider = 1 }} }}"


@pytest.mark.parametrize(
    ("level", "action", "code"),
    [
        ({"ground": CLIFF, "goals": [FAR]}, PASS, "goal-unreachable"),
        ({"ground": CLIFF, "raids": [raid(1)]}, PASS, "raid-unreachable"),
        ({"ground": CLIFF, "goals": [FAR]}, PASS.replace("grass", "water"), "goal-unreachable"),
        (
            {"ground": RIVER, "raids": [raid(1)]},
            ", ".join(f'{{ kind = "spawn", building = "bridge", at = [{x}, 5] }}' for x in (10, 11)),
            "raid-unreachable",
        ),
        (
            {"ground": meadow(20, 12, forest=BARRIER)},
            '{ kind = "ground", at = [6, 5], ground = "grass" }',
            "walled-in",
        ),
        (
            {"buildings": [f'{{ kind = "wall", at = [{x}, {y}], side = "neutral" }}' for x, y in BARRIER]},
            '{ kind = "side", who = "neutral", side = "town" }',
            "walled-in",
        ),
        ({"rules": GOLD, "goals": [gold(5)]}, GIFT, "goal-unaffordable"),
        (
            {"goals": ['{ kind = "population", people = 30, last_day = 1 }']},
            '{ kind = "give", people = 30 }',
            "goal-unaffordable",
        ),
        (
            {"ground": CLIFF, "goals": ['{ kind = "enter", at = [19, 5] }']},
            '{ kind = "spawn", unit = "guard", at = [19, 0] }',
            "goal-unreachable",
        ),
        (
            {"goals": ['{ kind = "build", building = "camp" }']},
            '{ kind = "spawn", building = "camp", at = [15, 5] }',
            "goal-unreachable",
        ),
        ({"units": [MILLER], "goals": [ESCORT]}, FREE, "goal-unreachable"),
        (
            {"goals": ['{ kind = "build", building = "tower" }']},
            '{ kind = "unlock", building = "tower" }',
            "goal-unreachable",
        ),
        ({"ground": RIVER, "goals": [FAR]}, '{ kind = "unlock", building = "bridge" }', "goal-unreachable"),
        ({"ground": CLIFF, "goals": [FAR]}, '{ kind = "win" }', "goal-unreachable"),
        (
            {"goals": [TWO_NIGHTS], "raids": [raid(4)]},
            '{ kind = "goal", goal = { kind = "survive", nights = 4 } }',
            "raid-after-end",
        ),
    ],
)
def test_a_trigger_opens_a_way_only_if_it_can_fire(level, action, code):
    def errors(when):
        return {f.code for f in findings(**level, triggers=[trigger(when, action)]) if f.severity == "error"}

    assert errors(MOVED) == set()
    assert errors(NEVER) == {code, "trigger-never-fires"}


@pytest.mark.parametrize(
    "level",
    [
        {"rules": GOLD, "goals": [gold(500)], "triggers": [trigger('{ kind = "day" }', GIFT, repeat=True)]},
        {"rules": GOLD + MINE + "yields = { gold = 1 }", "goals": [gold(500)]},
        {
            "ground": meadow(20, 12)[:-1] + "g",
            "rules": GOLD
            + SEAM
            + 'gives = ["gold"]\n'
            + MINE
            + 'gathers = { resource = "gold", reach = 1, per_tile = 1 }',
            "goals": [gold(500)],
        },
        {"ground": CLIFF, "rules": MINE + 'grounds = ["rock"]', "goals": ['{ kind = "build", building = "mine" }']},
        {"ground": CLIFF, "rules": MINE + 'grounds = ["rock"]\npasses = "all"', "goals": [FAR]},
        {"ground": CLIFF, "units": [MILLER.replace("[8, 8]", "[19, 0]")]},
        {"buildings": [f'{{ kind = "wall", at = [{x}, {y}], side = "enemy" }}' for x, y in BARRIER]},
        {"rules": MINE + "enemy = true", "buildings": [f'{{ kind = "mine", at = [{x}, {y}] }}' for x, y in BARRIER]},
        {"goals": [TWO_NIGHTS], "triggers": [trigger('{ kind = "day", day = 3 }'), trigger(TWO_NIGHTS)]},
        {
            "triggers": [
                trigger(fired("b"), name="a"),
                trigger(f'{{ kind = "any", of = [{fired("a")}, {MOVED}] }}', name="b"),
            ]
        },
        {
            "triggers": [
                trigger(
                    '{ kind = "all", of = [{ kind = "day", day = 2 },'
                    ' { kind = "not", of = { kind = "day", day = 3 } }] }'
                )
            ]
        },
        {"units": [MILLER], "triggers": [trigger('{ kind = "enter", who = "Miller", at = [8, 8] }')]},
        {
            "units": [MILLER],
            "raids": [raid(1)],
            "triggers": [trigger('{ kind = "dies", who = "Miller" }'), trigger(MOVED, FREE)],
        },
        {"goals": ['{ kind = "protect", who = "hero" }'], "triggers": [trigger(MOVED, '{ kind = "win" }')]},
    ],
)
def test_a_sound_scenario_has_no_findings(level):
    assert findings(**level) == []


@pytest.mark.parametrize(
    ("level", "when", "cause"),
    [
        ({"ground": CLIFF}, FAR, "the hero can't get to 19,5"),
        ({"ground": CLIFF}, '{ kind = "enter", at = [19, 0], to = [19, 9] }', "the area from 19,0 to 19,9"),
        ({"units": [MILLER]}, ESCORT, "changes the side of Miller"),
        ({"units": [MILLER], "raids": [raid(1)]}, '{ kind = "dies", who = "Miller" }', "nobody harms a neutral"),
        ({}, '{ kind = "dies", who = "keep" }', "the level is lost"),
        ({"goals": [TWO_NIGHTS]}, '{ kind = "night", night = 3 }', "over after night 2"),
        ({"goals": [TWO_NIGHTS]}, '{ kind = "stock", stone = 500 }', "at most 4 by then"),
        ({"rules": GOLD}, gold(1), "it takes 1 gold"),
        ({}, '{ kind = "build", building = "bridge" }', "no room"),
        ({}, '{ kind = "alive", who = "hero", count = 2 }', "only 1"),
        ({}, '{ kind = "time", seconds = 5, after = "it" }', "wait for each other"),
        ({}, NEVER, "both day and night"),
        ({}, f'{{ kind = "all", of = [{MOVED}, {{ kind = "not", of = {MOVED} }}] }}', "both to hold and not"),
    ],
)
def test_a_trigger_that_cannot_fire_is_found_with_its_line_and_cause(level, when, cause):
    line = trigger(when, name="it")
    text = scenario(**level, triggers=[trigger(MOVED), line])
    (finding,) = check_draft(Draft(text, RULES))
    assert (finding.code, text.split("\n")[finding.line - 1]) == ("trigger-never-fires", f"{line},")
    assert cause in finding.message


def test_what_only_a_dead_trigger_brings_never_comes():
    king = '{ kind = "spawn", unit = "brute", at = [15, 5], name = "King" }'
    triggers = [trigger(fired("b"), king, name="a"), trigger(fired("a"), name="b")]
    goal, *circle = findings(goals=['{ kind = "dies", who = "King" }'], triggers=triggers)
    assert (goal.severity, "King is spawned only by a trigger" in goal.message) == ("error", True)
    assert ["wait for each other" in finding.message for finding in circle] == [True, True]


@pytest.mark.parametrize(
    ("when", "repeat"), [(MOVED, False), ('{ kind = "day", day = 2 }', True), ('{ kind = "day", day = 9 }', False)]
)
def test_a_gift_counts_only_as_often_and_as_early_as_it_can_come(when, repeat):
    goal = f'{{ kind = "stock", gold = {5 if "9" in when else 6}, last_day = 3 }}'
    found = findings(rules=GOLD, goals=[goal, FAR], triggers=[trigger(when, GIFT, repeat=repeat)])
    assert [finding.code for finding in found] == ["goal-unaffordable"]


@pytest.mark.parametrize(
    ("level", "code"),
    [
        ({"ground": CLIFF, "goals": [TWO_NIGHTS, FAR.replace("}", ", optional = true }")]}, "goal-unreachable"),
        (
            {"stock": {"wood": 9}, "goals": ['{ kind = "stock", wood = 5 }'], "triggers": [trigger(MOVED)]},
            "goal-already-met",
        ),
        ({"goals": ['{ kind = "protect", who = "hero" }']}, "no-win"),
        (
            {
                "ground": CLIFF,
                "triggers": [trigger(MOVED, '{ kind = "raid", from = [19, 5], units = { raider = 1 } }')],
            },
            "raid-unreachable",
        ),
        ({"rules": GOLD + SEAM + 'gives = ["gold"]'}, "nothing-to-gather"),
        ({"rules": GOLD + MINE + 'gathers = { resource = "gold", reach = 1, per_tile = 1 }'}, "nothing-to-gather"),
    ],
)
def test_what_a_player_gets_round_is_a_warning(level, code):
    assert [(finding.severity, finding.code) for finding in findings(**level)] == [("warning", code)]


@pytest.mark.parametrize("action", [PASS, SAY])
def test_a_trigger_that_cannot_be_read_is_reported_once(action):
    triggers = [trigger('{ kind = "dies", who = "Nobody" }', action, name="a"), trigger(fired("a"), PASS)]
    assert [finding.code for finding in findings(ground=CLIFF, goals=[FAR], triggers=triggers)] == ["unknown-name"]


@pytest.mark.parametrize("work", [0, 10**9])
def test_a_long_chain_of_triggers_raises_no_false_alarm_however_far_it_is_followed(monkeypatch, work):
    monkeypatch.setattr(outlook, "_WORK", work)
    chain = [
        trigger(f'{{ kind = "reach", at = [{x - 1}, 5] }}', f'{{ kind = "ground", at = [{x}, 5], ground = "grass" }}')
        for x in range(18, 9, -1)
    ]
    found = findings(ground=CLIFF, goals=[FAR], triggers=[*chain, trigger(NEVER)])
    assert [(finding.code, "day and night" in finding.message) for finding in found] == [("trigger-never-fires", True)]


@pytest.mark.parametrize(
    ("goal", "rules", "words"),
    [
        ('{ kind = "build", building = "tower" }', '[rules.town]\nwithout = ["tower"]\n', "does without the tower"),
        ('{ kind = "alive", who = "guard" }', '[rules.town]\nwithout = ["barracks"]\n', "there can be none"),
        ('{ kind = "score", points = 5 }', "", "keeps no score"),
        ('{ kind = "score", points = 5 }', "[rules.score]\nnight = 1\n", None),
        ('{ kind = "health", who = "keep", percent = 80 }', "", None),
    ],
)
def test_goals_are_judged_by_what_the_rules_leave_out(goal, rules, words):
    found = check_draft(Draft(scenario(goals=[TWO_NIGHTS, goal]) + rules, RULES))
    assert [words in each.message for each in found] == [True] if words else not found
