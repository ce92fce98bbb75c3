from game.record.opening import open_game
from tests.support.levels import DELL, DELL_PATH


def test_a_restart_keeps_the_size_of_the_raids(window):
    DELL_PATH.write_text(DELL)
    window.navigator.begin(open_game(DELL_PATH, raids=150), None)
    first = window.screen.session
    window.navigator.restart(window.world.level)
    assert window.screen.session is not first and window.world.raids_percent == 150
