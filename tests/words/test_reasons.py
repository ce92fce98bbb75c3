import re

import pytest

from game.content.footprints import Flaw, GroundFault
from game.sim.reasons import Cause, Reason
from game.words.reasons import describe_reason


@pytest.mark.parametrize("cause", Cause)
def test_every_cause_has_a_sentence(cause):
    reason = Reason(cause, "Thing", 256, {"wood": 2}, GroundFault(Flaw.IN_THE_WAY, "water"), ("thing",))
    assert re.fullmatch(r"[A-Z][^{}]+[.?]", describe_reason(reason))


def test_a_name_is_never_taken_for_a_template():
    assert describe_reason(Reason(Cause.RECHARGING, "{tiles}", 21)) == "{tiles} is ready in 2 s."
