"""Resources, grounds and kinds that rules add."""

import numpy as np
import pytest

from game.scene.pack_art import load_art
from game.sim.commands.consequences import foresee
from game.sim.commands.kinds import Build, EndDay, Move, Train
from game.sim.events import EventType
from game.sim.hashing import world_hash
from game.sim.systems import economy
from game.words.events import describe_event
from game.words.fronts import describe_fronts
from game.words.reasons import describe_reason
from tests.support.worlds import do, game, ids_of, meadow, raid, tiles_of, until_dawn, wait

COAL = '[rules.resources.coal]\nlabel = "Coal"\n'
MINE = COAL + "[rules.buildings.mine]\nhealth = 50\ncost = { coal = 2 }\nyields = { coal = 3 }\nupkeep = { wood = 1 }\n"


def ground(name="snow", symbol="*", more=""):
    return f'[rules.grounds.{name}]\nsymbol = "{symbol}"\n{more}\n'


def pass_night(session):
    do(session, EndDay())
    until_dawn(session)
    dawn = [event for event in session.take_events() if event.what is EventType.DAWN][-1]
    return " ".join(line.text for line in describe_event(dawn, session.world.level))


def test_upkeep_is_paid_oldest_first_and_an_unpaid_building_rests_for_the_day():
    session = game(meadow(6, 6), None, [("mine", (0, 0)), ("mine", (2, 2))], stock={"wood": 3}, more=MINE)
    assert "Upkeep took 2 wood" in pass_night(session) and session.world.stock["coal"] == 6
    assert "not working today: 1 mine" in pass_night(session) and session.world.unpaid == (2,)
    assert economy.forecast(session.world).income["coal"] == 3
    pass_night(session)
    assert (session.world.stock["coal"], session.world.stock["wood"]) == (15, 0)
    session.world.stock["wood"] = 2
    pass_night(session)
    assert (session.world.stock["coal"], session.world.unpaid) == (15, ())
    assert foresee(session.world, session.plan(Build("mine", (4, 4)))).upkeep == {"wood": 1}


@pytest.mark.parametrize("coal", [0, 3])
def test_unpaid_towers_barracks_and_houses_dont_work(coal):
    rules = COAL + "".join(f"[rules.buildings.{k}]\nupkeep = {{ coal = 1 }}\n" for k in ("tower", "barracks", "house"))
    buildings = [("keep", (0, 0)), ("tower", (4, 1)), ("barracks", (0, 5)), ("house", (5, 6))]
    stock = {"coal": coal, "wood": 50, "food": 50}
    session = game(meadow(12, 8), None, buildings, stock=stock, more=raid((9, 1), 2, raider=1) + rules)
    pass_night(session)
    assert (economy.forecast(session.world).idle, session.plan(Train("guard")).refusal is None) == (coal, bool(coal))
    do(session, EndDay())
    wait(session, 4)
    assert any(event.what is EventType.SHOT for event in session.take_events()) == bool(coal)


def test_people_eat_what_the_rules_say():
    more = '[rules.resources.fish]\n[rules.town]\neats = "fish"\n'
    session = game(meadow(4, 4), None, [("house", (0, 0))], stock={"fish": 2, "food": 9}, more=more)
    assert "ate 2 fish" in pass_night(session)
    assert (session.world.hungry, session.world.stock["food"]) == (1, 9)


@pytest.mark.parametrize("symbol", ["*", "❄", "t", "#"])
def test_a_ground_has_its_own_character_and_pace(symbol):
    rows = f"{symbol * 12}\n{'T' * 12}\n{'.' * 12}"
    session = game(rows, units=[("guard", (0, 0)), ("guard", (0, 2))], more=ground("snow", symbol, "pace_percent = 50"))
    for unit, row in zip(ids_of(session.world, "guard"), (0, 2), strict=True):
        do(session, Move((unit,), (11, row)))
    wait(session, 4)
    assert tiles_of(session.world, "guard") == [(5, 0), (10, 2)]


def test_grounds_say_what_is_built_and_gathered_on_them():
    more = ground("marsh", "m", 'buildable = ["road"]') + ground("pines", "P", 'walkable = false\ngives = ["wood"]')
    more += '[rules.buildings.lodge]\nhealth = 5\ngrounds = ["pines"]\n'
    session = game("mm..PP\nmm..PP", more=more)
    reasons = [
        session.plan(Build(kind, at)).refusal for kind, at in (("house", (0, 0)), ("house", (4, 0)), ("lodge", (2, 0)))
    ]
    assert list(map(describe_reason, reasons)) == [
        "The house can't be built on marsh.",
        "Pines is in the way.",
        "The lodge must stand on pines.",
    ]
    do(session, Build("road", (0, 0)), Build("lodge", (5, 0)), Build("sawmill", (2, 0)))
    assert economy.forecast(session.world).harvests[3].potential == {"wood": 4}


def test_only_what_bears_on_play_changes_the_hash():
    def hashed(more):
        return world_hash(game("...", more=f"[rules.grounds.grass]\n{more}").world)

    assert hashed("") == hashed('colour = "#ffffff"\nlabel = "snow"\nscenery = ["oak"]') != hashed("pace_percent = 70")


def test_kinds_and_resources_are_called_by_their_labels():
    wight = (
        "[rules.units.ice_wight]\nenemy = true\nhealth = 9\nspeed = 1\nweapon = { damage = 1, range = 1, reload = 1 }\n"
    )
    for words, front in (("", "2 ice wights"), ('label = "Wolf"\nplural = "Wolves"\n', "2 Wolves")):
        session = game(meadow(6, 6), more=raid((5, 5), ice_wight=2) + wight + words + MINE, stock={})
        assert describe_fronts(session.world.setting, 1) == {(5, 5): f"South-east: {front}"}
    assert describe_reason(session.plan(Build("mine", (0, 0))).refusal) == "Not enough Coal: you are 2 Coal short."


def test_a_borrowed_model_is_tinted_and_scaled_and_its_lender_is_not():
    rules = game("..", more='[rules.units.guard]\nmodel = "raider"\ntint = "#0000ff"\nscale = 2').world.rules
    art = load_art(rules)
    borrowed, lender = (art.figure(rules.units[name].look) for name in ("guard", "raider"))
    assert np.allclose(borrowed.high, 2 * lender.high)
    bluer = [
        (figure.model.parts[0].mesh.colours & 255 > figure.model.parts[0].mesh.colours >> 16)
        for figure in (borrowed, lender)
    ]
    assert bluer[0].mean() > 0.7 > bluer[1].mean()
