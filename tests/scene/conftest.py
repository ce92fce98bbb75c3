import pytest

from game.scene.pack_art import load_art
from tests.support.worlds import FRONTIER


@pytest.fixture(scope="session")
def frontier_art():
    return load_art(FRONTIER)
