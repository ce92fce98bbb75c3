"""The bot's orders during a raid."""

from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Mask
from game.content.kinds import UnitKind
from game.content.rules import SUBTILE, TICKS_PER_SECOND
from game.design.bot.army import Army, companies
from game.design.bot.casting import use_abilities
from game.design.bot.catalogue import shoots
from game.design.bot.maps import centre_of_town, gaps_between
from game.design.bot.ring import Ring
from game.design.bot.script_player import ScriptPlayer
from game.design.script import Step
from game.sim.entities import ATTACK, HOLD, IDLE, MOVE, RAID, kind_table, rows_of, tiles_of
from game.sim.navigation.grid import as_tiles
from game.sim.relief import DECK
from game.sim.systems import raids
from game.sim.world import NIGHT, PLAYING, World
from game.terrain import Tile

_LOOK_INTERVAL = 1.5  # seconds between looks at the battle, about a person's pace
_LONGEST_NIGHT = 600  # looks
_NEAR = 8  # tiles within which raiders keep a company at its post
_CASTING_GAP = 3  # tiles
_SALLY_ODDS = 0.6  # the most raiders' health, for each of its own, that a company leaves the wall to meet
_RETREAT_ODDS = 1.0  # and at which it goes back


@dataclass(frozen=True)
class _Raiders:
    tiles: Array
    health: Array
    on_foot: Mask
    striking: Mask
    within: Mask  # past the walls, or near a keep that has none
    from_keep: Array

    def nearest(self, chosen: Mask, gaps: Array) -> Tile:
        x, y = self.tiles[np.where(chosen, gaps, np.inf).argmin()].tolist()
        return x, y


def hold_the_night(player: ScriptPlayer, ring: Ring, leash: int | None) -> None:
    """With a `leash`, everyone simply attacks whoever is within it and nearest the keep."""
    world = player.world
    army = Army(player)
    army.shelter_the_protected()
    if leash is not None:
        army.meet_the_largest_raid()
    player.wait(_head_start(world))
    player.do(Step("end-day"))
    walled = bool((ring.rows == 1)[world.layout.enemies.weights[1:-1, 1:-1] <= 0].any())
    for _ in range(_LONGEST_NIGHT):
        if world.phase != NIGHT or world.outcome != PLAYING:
            return
        player.wait(_LOOK_INTERVAL)
        if raiders := _raiders(world, ring.inside if walled else None):
            for name, company in companies(world).items():
                kind = world.rules.units[name]
                if kind.abilities and not raiders.on_foot.any():
                    order = _approach_fliers(company, raiders)
                elif leash is not None:
                    order = _attack_nearest(world, company, raiders, leash)
                elif shoots(kind):
                    order = _direct_shooters(world, kind, company, raiders)
                else:
                    order = _direct_fighters(world, ring.inside if walled else None, company, raiders)
                if order:
                    army.order(order[0], name, order[1])
            use_abilities(player)


_Order = tuple[str, Tile | None] | None


def _raiders(world: World, inside: Mask | None) -> _Raiders | None:
    rows = rows_of(world.units, world.units["order"] == RAID)
    if not len(rows):
        return None
    tiles = tiles_of(rows)
    from_keep = np.hypot(*(tiles - centre_of_town(world)).T)
    within = from_keep <= _NEAR if inside is None else inside[tiles[:, 1], tiles[:, 0]]
    on_foot = kind_table(world.rules)["flies"][rows["side"], rows["kind"]] == 0
    return _Raiders(tiles, rows["health"], on_foot, rows["reload"] > 0, within, from_keep)


def _head_start(world: World) -> float:
    """The seconds by which the soldiers must set out before dusk to be at their posts in time."""
    walks = [
        np.hypot(*(tiles_of(company) - np.column_stack([company["post_x"], company["post_y"]])).T).max()
        * 1.6
        / world.rules.units[name].speed
        for name, company in companies(world).items()
    ]
    ways = raids.approaches(world.layout, world.day)
    open_tiles = ([*map(world.layout.enemies.is_open, way.tiles), False].index(False) for way in ways)
    arrival = min(((tiles - 5) / way.kind.speed for way, tiles in zip(ways, open_tiles, strict=True)), default=np.inf)
    return float(np.ceil(max(max(walks, default=0) - max(arrival, 0), 0) * SUBTILE / TICKS_PER_SECOND))


def _is_free(company: Array) -> bool:
    return not (company["order"] == ATTACK).any() and (company["reload"] == 0).mean() > 0.5


def _attack_nearest(world: World, company: Array, raiders: _Raiders, leash: int) -> _Order:
    dragging = world.night_ticks > world.rules.night.fury // 2
    wanted = raiders.on_foot & ((raiders.from_keep <= leash) | raiders.striking & dragging)
    return ("attack", raiders.nearest(wanted, raiders.from_keep)) if wanted.any() and _is_free(company) else None


def _approach_fliers(company: Array, raiders: _Raiders) -> _Order:
    """No blade reaches them, but a leader's abilities do."""
    target = raiders.nearest(~raiders.on_foot, raiders.from_keep)
    far = np.hypot(*(tiles_of(company) - target).T).min() > _CASTING_GAP
    return ("move", target) if far and raiders.striking.any() else None


def _direct_shooters(world: World, kind: UnitKind, company: Array, raiders: _Raiders) -> _Order:
    """They leave their posts only when no raider is near or on the way to them."""
    urgent = raiders.striking | raiders.within
    busy = (company["reload"] > 0).mean() > 0.15 or (company["order"] == MOVE).mean() > 0.5
    if busy or not _is_free(company) or not urgent.any():
        return None
    gaps = gaps_between(raiders.tiles, tiles_of(company)).min(axis=1)
    coming = ~urgent & (gaps < 2 * _NEAR)
    if coming.any() and (raids.still_to_come(world) or coming.sum() > urgent.sum()):
        return None
    target = raiders.nearest(urgent, gaps)
    walkways = np.argwhere(world.layout.relief[DECK] > 0)[:, ::-1]
    reach = np.hypot(*(walkways - target).T)
    assert kind.weapon is not None
    if kind.climbs and len(reach) and reach.min() * SUBTILE <= kind.weapon.range and gaps[urgent].min() > _NEAR - 2:
        return "move", as_tiles(walkways)[int(reach.argmin())]
    return "attack", target


def _direct_fighters(world: World, inside: Mask | None, company: Array, raiders: _Raiders) -> _Order:
    """They keep behind the wall, and go for those who get in, or out at those whom they can beat."""
    if (company["order"] == MOVE).mean() > 0.5:
        return None
    tiles = tiles_of(company)
    gaps = gaps_between(raiders.tiles, tiles).min(axis=1)
    health = company["health"].sum()
    intruders = raiders.within & raiders.on_foot
    outnumbered = raiders.health[raiders.on_foot & (gaps <= _NEAR)].sum() > health * _RETREAT_ODDS
    if inside is not None and outnumbered and not intruders.any():
        if inside[tiles[:, 1], tiles[:, 0]].mean() < 0.5:
            return "move", _shelter_near(world, inside, as_tiles(tiles)[0])
        if (company["order"] == IDLE).any() and not (company["order"] == MOVE).any():
            return "hold", None
    if (company["order"] == HOLD).any() and (intruders & (gaps <= _NEAR / 2)).any():
        return "stop", None
    if not _is_free(company):
        return None
    if intruders.any():
        return "attack", raiders.nearest(intruders, gaps)
    busy = raiders.striking & raiders.on_foot
    beatable = busy.copy()
    beatable[busy] = (
        gaps_between(raiders.tiles[busy], raiders.tiles) <= _NEAR
    ) @ raiders.health <= health * _SALLY_ODDS
    if beatable.any():
        return "attack", raiders.nearest(beatable, gaps)
    if inside is not None and busy.any() and gaps[raiders.on_foot].min() > _NEAR:
        return "move", _shelter_near(world, inside, raiders.nearest(busy, gaps))
    return None


def _shelter_near(world: World, inside: Mask, tile: Tile) -> Tile:
    posts = np.argwhere(inside & (world.layout.friends.weights[1:-1, 1:-1] > 0))[:, ::-1]
    x, y = posts[np.hypot(*(posts - tile).T).argmin()].tolist() if len(posts) else tile
    return x, y
