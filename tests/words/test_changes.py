from game.sim.commands.kinds import EndDay
from game.words.changes import describe_boon, describe_changes
from game.words.events import describe_event
from tests.support.worlds import FRONTIER, do, frontier, meadow, until_dawn

OWN = """
[rules.buildings.hut]
health = 50
beds = 1
[rules.buildings.hall]
upgrade_of = "hut"
health = 80
beds = 3
[rules.boons.thatch]
about = "Thicker."
changes = { hut = { health_percent = 20 } }
give = { wood = 4 }
"""


def test_a_designers_upgrade_and_boon_are_described_from_their_numbers():
    rules = frontier(meadow(5, 5), more=OWN).world.rules
    assert describe_changes(rules.buildings["hut"], rules.buildings["hall"], rules) == [
        "Beds 3 (was 1)",
        "Health 80 (was 50)",
    ]
    assert describe_boon(rules.boons["thatch"], rules) == ["Huts: health 60 (was 50)", "+4 wood now"]


def test_every_shipped_boon_says_what_it_changes():
    assert all(describe_boon(boon, FRONTIER) for boon in FRONTIER.boons.values())


def test_the_dawn_report_tells_of_ruins_and_mourning():
    session = frontier(meadow(9, 9))
    session.world.ruins = (("house", 2, 2, 0),)
    session.world.mourned = (2, 2, 1)
    do(session, EndDay())
    until_dawn(session)
    said = [line.text for event in session.take_events() for line in describe_event(event, session.world.level)]
    assert said[-2:] == ["1 ruin to rebuild.", "The town mourns 2 soldiers, whose beds stay empty for now."]
