"""Small levels with triggers, written as inline tables."""

from tests.support.worlds import block, goal, level_text, meadow, raid

OPEN = meadow(20, 12)
RIVER = meadow(20, 12, water=block(10, 0, 2, 12))
# Beyond the cliff there is no room for a barracks.
CLIFF = meadow(20, 12, rock=block(10, 0, 9, 12))
KEEP = '{ kind = "keep", at = [1, 1] }'
HERO = '{ kind = "hero", at = [5, 5] }'
SAY = '{ kind = "say", text = "Hello." }'
# Quick to play, with nothing to spend, so that a large enough raid wins.
ONE_NIGHT = level_text(
    meadow(12, 6),
    buildings=[("keep", (1, 1))],
    units=[("hero", (5, 2))],
    stock={"wood": 0, "stone": 0, "food": 0},
    more=raid((10, 2), raider=3) + goal("survive", nights=1) + "[rules.buildings.keep]\nhealth = 30\n",
)


def trigger(when, *actions, name="", repeat=False):
    keys = (f'name = "{name}", ' if name else "") + ("repeat = true, " if repeat else "")
    return f"{{ {keys}when = {when}, do = [{', '.join(actions or [SAY])}] }}"


def scenario(ground=OPEN, buildings=(), units=(), stock=None, rules="", **lists):
    """With a keep and a hero, and each entry on a line of its own."""
    lists |= {"buildings": [KEEP, *buildings], "units": [HERO, *units]}
    top = "".join(
        f"{key} = [\n" + "".join(f"{entry},\n" for entry in entries) + "]\n" for key, entries in lists.items()
    )
    return top + level_text(ground, stock=stock or {}, more=rules)
