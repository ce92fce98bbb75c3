from pathlib import Path

import pytest

from game.content import load_level
from game.content.level_text import level_text
from game.content.moving import keys_to_carry
from game.sim.hashing import world_hash
from game.sim.world import World


def hash_of(path):
    return world_hash(World.start(load_level(path)))


@pytest.fixture
def frost(cli):
    assert cli("pack", "new", "frost")[0] == 0
    return load_level("frost/one.toml")


def test_a_level_that_stays_with_its_rules_carries_nothing(frost):
    assert keys_to_carry(frost, Path("frost/two.toml")) == {}
    assert keys_to_carry(frost, Path("frost/more/new.toml")) == {}
    Path("a.toml").write_text("[map]\nground = '.'\n[rules.buildings.house]\nbeds = 9")
    assert keys_to_carry(load_level("a.toml"), None) == {}
    assert keys_to_carry(load_level("a.toml"), Path("frost/new.toml")) == {"pack": "classic"}


@pytest.mark.parametrize("destination", [Path("a.toml"), None])
def test_a_pack_that_is_not_installed_gives_the_rules_that_differ(frost, destination):
    keys = keys_to_carry(frost, destination)
    assert list(keys) == ["rules", "landscape"]
    assert list(keys["rules"]["buildings"]) == ["mine", "beacon"]
    assert keys["rules"]["grounds"]["snow"]["colour"].startswith("#")
    Path("a.toml").write_text(level_text(frost.terrain, frost.source | keys), "utf-8")
    assert hash_of("a.toml") == hash_of("frost/one.toml")


def test_an_installed_pack_is_named_until_its_folder_has_other_rules(cli, frost):
    assert cli("pack", "install", "frost")[0] == 0
    assert keys_to_carry(frost, Path("a.toml")) == {"pack": "frost"}
    with Path("frost/rules.toml").open("a") as file:
        file.write("[resources.fur]\n")
    assert list(keys_to_carry(load_level("frost/one.toml"), Path("a.toml"))) == ["rules", "landscape"]
