"""What a standing building does, as the selection panel says it."""

from game.base.lines import Line, Tone
from game.content.rules import SUBTILE
from game.play.previews.consequence_lines import burning_line
from game.play.previews.sights import sight_lines, sight_of
from game.sim.entities import Building
from game.sim.layout import weapon_range
from game.sim.systems import burning, economy, raids
from game.sim.systems.economy import Harvest
from game.sim.world import DAY, World
from game.words.amounts import describe_goods
from game.words.changes import in_seconds
from game.words.rents import rent_lines


def building_facts(world: World, building: Building, surveyed: World) -> list[Line]:
    kind = building.kind
    lines = list[Line]()
    if harvest := economy.forecast(surveyed).harvests.get(building.id):
        lines += _harvest_lines(world, building, harvest)
    if kind.upkeep:
        lines.append(Line(f"Upkeep {describe_goods(kind.upkeep, world.rules)} a day"))
    if building.id in world.unpaid:
        lines.append(Line("Not working today: its upkeep went unpaid", Tone.WARNING))
    if building.id in economy.cut_off(surveyed.layout):
        lines.append(Line("Cut off from the keep", Tone.WARNING))
    if building.id in economy.uncrewed(surveyed):
        lines.append(Line(f"No crew: it needs {kind.crew}, and won't shoot", Tone.WARNING))
    elif kind.crew and kind.own:
        lines.append(Line(f"Crew {kind.crew} of {kind.crew}"))
    if kind.weapon and kind.weapon.follows_land:
        lines.append(Line(f"Damage {kind.weapon.damage} every {in_seconds(kind.weapon.reload)}"))
        ways = raids.approaches(surveyed.layout, surveyed.day) if kind.own else []
        lines += sight_lines(kind.weapon, [sight_of(world.layout, building)], ways)
    elif kind.weapon:
        lines.append(Line(f"Range {weapon_range(world.terrain, building) / SUBTILE:.1f}"))
    if surveyed.phase == DAY and building.id in (danger := burning.danger(surveyed.layout, surveyed.day)).all:
        lines.append(burning_line(building.id in danger.exposed))
    return lines


def _harvest_lines(world: World, building: Building, harvest: Harvest) -> list[Line]:
    lines = [Line(f"Yields {describe_goods(harvest.goods, world.rules)} a day", Tone.GOOD)]
    lines += rent_lines(building, harvest.neighbours, world)
    if harvest.needs:
        lines.append(Line(f"Workers {harvest.workers} of {harvest.needs}"))
    if 0 < harvest.percent < 100:
        lines.append(Line(f"The walk costs {100 - harvest.percent}%", Tone.WARNING))
    if harvest.sound_percent < 100:
        lines.append(Line(f"Damage costs {100 - harvest.sound_percent}%", Tone.WARNING))
    if harvest.hungry:
        lines.append(Line("Its people went hungry, and pay nothing", Tone.WARNING))
    return lines
