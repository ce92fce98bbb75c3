"""A small pack with a campaign, whose levels are won by ending a day."""

from tests.support.packs import write_pack
from tests.support.worlds import meadow

_RULES = """\
[units.hero.abilities.spear]
stars = 2
[units.hero.abilities.shore_up]
stars = 5
[boons.rich_seams]
stars = 1
[boons.high_watch]
stars = 99
"""


def tiny_level(name, more=""):
    """Its stars are for a house and for a tower."""
    return f'''name = "{name}"
about = "About {name}."
stock = {{ wood = 200, stone = 200, food = 200 }}
buildings = [{{ kind = "keep", at = [1, 1] }}]
units = [{{ kind = "hero", at = [6, 6] }}]
goals = [
  {{ kind = "survive", nights = 1 }},
  {{ kind = "build", building = "house", optional = true, text = "A house" }},
  {{ kind = "build", building = "tower", optional = true, text = "A tower" }},
]
{more}
[map]
ground = """
{meadow(12, 12)}
"""
'''


def write_campaign(names=("One", "Two", "Three"), keys="campaign_levels = 2"):
    """The last level keeps a score."""
    files = {f"{name.lower()}.toml": tiny_level(name) for name in names}
    files[f"{names[-1].lower()}.toml"] = tiny_level(names[-1], "rules.score = { night = 100 }")
    manifest = f'name = "Vale"\nlevels = {list(files)}\n{keys}\n'
    return write_pack("vale", {"pack.toml": manifest, "rules.toml": _RULES, **files}).absolute()
