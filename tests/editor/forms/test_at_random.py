import pytest

from tests.stress.panels import fill_forms_at_random


@pytest.mark.long
def test_no_use_of_the_panels_brings_a_mistake(window):
    assert fill_forms_at_random(window, seed=1, steps=150) > 10
