from pathlib import Path

import numpy as np
import pytest

from game.base.problems import InputError
from game.content import load_level
from game.design.check import check_draft
from game.design.lands import LANDS, generate_land
from game.sim.navigation.grid import PLAIN, Grid
from game.sim.survey import sites_for, tiles_gathered
from game.terrain import MAX_SLOPE, Ground
from tests.benchmarks.lands import RAIDED, draft_of, is_sound, is_won, size_for


def grid_of(terrain):
    return Grid(np.pad(terrain.walkable, 1).astype(np.int16) * np.int16(PLAIN))


@pytest.mark.long
@pytest.mark.parametrize("land", RAIDED)
def test_at_any_size_it_has_no_findings(land):
    for seed, size in enumerate([(16, 16), (16, 200), (130, 17), *map(size_for, range(5))]):
        assert check_draft(draft_of(land, size, seed - 1)) == [], (size, seed - 1)


@pytest.mark.parametrize("land", RAIDED)
def test_doing_nothing_loses_even_the_weakest_raids(land):
    assert is_sound(draft_of(land, (16, 16), 1))


@pytest.mark.long
def test_the_bot_wins():
    assert is_won(draft_of("canyon", (20, 20), 1))


@pytest.mark.parametrize("land", RAIDED)
@pytest.mark.parametrize("seed", range(3))
def test_it_has_cliffs_room_and_its_richest_sites_by_the_raiders_ways(land, seed):
    level = draft_of(land, (48, 48), seed).level
    terrain, keep = level.terrain, level.buildings[0].at
    grid = grid_of(terrain)
    reached = grid.region_mask([keep])
    rows, columns = np.indices(reached.shape)
    from_keep = np.hypot(columns - keep[0] - 1, rows - keep[1] - 1)
    heights = terrain.heights[:-1, :-1].astype(int)
    assert (terrain.slope > MAX_SLOPE).sum() > 40 and np.ptp(heights[reached & (from_keep < 13)]) >= 4
    assert (reached & (from_keep < 12)).sum() > 240

    routes = np.concatenate([grid.route(start, keep) for start in {raid.start for raid in level.raids}])
    by_a_way = np.hypot(columns[..., None] - routes[:, 0], rows[..., None] - routes[:, 1]).min(axis=2) <= 5
    at_home = (from_keep < 10) & (abs(heights - heights[keep[::-1]]) <= 2)
    for name, ground in (("sawmill", Ground.FOREST), ("quarry", Ground.ROCK)):
        kind = level.rules.buildings[name]
        yields = tiles_gathered(terrain, kind, terrain.ground == ground) * sites_for(terrain, kind, reached)
        assert 6 <= yields[at_home].max() < yields[by_a_way].max()
    assert len({name for raid in level.raids for name in raid.units}) >= 5


@pytest.mark.parametrize("land", ["river", "island"])
def test_raiders_must_cross_the_water_on_sand(land):
    for seed in range(5):
        level = draft_of(land, (48, 48), seed).level
        level.terrain.walkable[level.terrain.ground == Ground.SAND] = False
        home = grid_of(level.terrain).region_mask([level.buildings[0].at])
        assert not any(
            home[max(y - 2, 0) : y + 3, max(x - 2, 0) : x + 3].any() for x, y in (r.start for r in level.raids)
        )


def test_blank_is_flat_grass_with_a_keep_and_a_hero():
    draft = draft_of("blank", (16, 30), 1)
    level = draft.level
    assert check_draft(draft) == [] and not (level.terrain.ground.any() or level.terrain.slope.any() or level.raids)
    assert [thing.kind for thing in (*level.buildings, *level.units)] == ["keep", "hero"]


def test_a_seed_repeats_and_a_name_or_a_landscape_changes_nothing_else():
    plain = draft_of("pass", (32, 32), 4)
    named = generate_land("pass", (32, 32), 4, "marsh", 'The "Gap"')
    assert named == plain.text.replace(plain.level.name, r"The \"Gap\"").replace('"mountain"', '"marsh"')
    assert not plain.level.terrain.matches(draft_of("pass", (32, 32), 5).level.terrain)


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        (("rivr", (16, 16), 1), 'Did you mean "river"?'),
        (("river", (15, 40), 1), "from 16 to 1024"),
        (("river", (16, 16), 1, "mars"), 'Did you mean "marsh"?'),
    ],
)
def test_a_bad_choice_is_refused(choices, words):
    with pytest.raises(InputError) as refusal:
        generate_land(*choices)
    assert words in refusal.value.problems[0].message


@pytest.mark.parametrize("land", LANDS)
def test_new_writes_a_frontier_level(cli, land):
    assert cli("new", "a.toml", "--land", land.upper(), "--size", "20x24")[0] == 0
    level = load_level("a.toml")
    assert (level.rules.origin.id, level.landscape, level.terrain.height) == ("frontier", LANDS[land].landscape, 24)


@pytest.mark.parametrize(
    ("option", "word", "advice"),
    [
        ("--land", "marsh", "write --landscape marsh"),
        ("--landscape", "river", "write --land river"),
        ("--land", "iland", 'Did you mean "island"?'),
        ("--land", "", "unknown land"),
    ],
)
def test_new_tells_a_land_from_a_landscape(cli, option, word, advice):
    status, _, said = cli("new", "a.toml", option, word)
    assert status == 2 and advice in said and not Path("a.toml").exists()


def pack_with(rules, base="frontier"):
    Path("mine").mkdir()
    Path("mine/pack.toml").write_text(f'base = "{base}"\nlevels = ["first.toml"]\n')
    Path("mine/first.toml").write_text("[map]\nground = '....'")
    Path("mine/rules.toml").write_text(rules)


@pytest.mark.parametrize("base", ["classic", "frontier"])
def test_in_a_pack_it_follows_the_packs_rules(cli, base):
    pack_with(
        'stock.coal = 5\n[resources.coal]\n[grounds.water]\nsymbol = "w"\n[buildings.keep]\nsize = [5, 4]\n', base
    )
    status, _, said = cli("new", "mine/a.toml", "--land", "river", "--size", "24x24", "--seed", "1")
    assert status == 0 and "pack.toml" in said
    level = load_level("mine/a.toml")
    assert (level.rules.origin.id, level.stock["coal"], "pack" in level.source) == ("mine", 5, False)
    assert cli("check", "mine/a.toml")[0] == 0


def test_a_pack_whose_rules_close_the_ways_is_told_so(cli):
    pack_with("[grounds.sand]\nwalkable = false\n")
    status, _, said = cli("new", "mine/a.toml", "--land", "river", "--size", "24x24")
    assert status == 2 and "rules don't suit" in said and not Path("mine/a.toml").exists()
