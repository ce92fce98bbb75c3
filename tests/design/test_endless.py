from collections import Counter

import pytest

from game.content.draft import Draft
from game.content.packs.pack import built_in_pack
from game.design.check import check_draft
from game.design.lands.endless import endless_level
from game.record.session import Session, Snapshot
from game.sim.entities import RAID
from game.sim.world import NIGHT, World

PACK = built_in_pack("frontier")
SEEDS = ["1", "amberfox42", "雪", 'a"b', "x" * 32]


@pytest.mark.long
def test_a_seed_gives_one_level_and_other_seeds_give_other_lands():
    assert endless_level("1") == endless_level("1")
    levels = [Draft(endless_level(str(seed)), PACK.rules).sound_level() for seed in range(24)]
    assert len({level.terrain.ground.tobytes() for level in levels}) == 24
    assert len({level.landscape for level in levels}) == 4


@pytest.mark.parametrize("seed", SEEDS)
def test_its_raids_grow_to_thousands_and_bring_every_enemy(seed):
    draft = Draft(endless_level(seed), PACK.rules)
    level = draft.sound_level()
    health = Counter()
    for raid in level.raids:
        health[raid.night] += sum(level.rules.units[name].health * count for name, count in raid.units.items())
    assert all(health[night] < health[night + 2] for night in range(1, 15))
    assert sum(sum(raid.units.values()) for raid in level.raids if raid.night == 20) > 1000
    enemies = {name for name, kind in level.rules.units.items() if kind.enemy}
    assert {name for raid in level.raids for name in raid.units} == enemies
    assert level.rules.is_scored and not level.goals and not level.locked
    assert not [finding for finding in check_draft(draft, None) if finding.severity == "error"]


def test_a_raider_whose_lane_catches_on_a_corner_does_not_keep_the_night_going():
    session = Session(Snapshot(World.start(Draft(endless_level("5"), PACK.rules).sound_level(), 9)))
    world = session.world
    world.phase, world.night_ticks = NIGHT, world.rules.night.fury + 1
    (raider,) = world.spawn([(world.rules.unit_number("raider"), (3263, 6393))], RAID)
    raider["lane_x"], raider["lane_y"], raider["wants_route"] = -223, -303, 1
    for _ in range(1200):
        session.tick()
    assert world.phase != NIGHT
