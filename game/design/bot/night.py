"""The bot's orders during a raid."""

import numpy as np

from game.base.arrays import Array, Mask
from game.content.kinds import UnitKind
from game.content.rules import SUBTILE, TICKS_PER_SECOND
from game.design.bot.army import Army, companies
from game.design.bot.casting import use_abilities
from game.design.bot.catalogue import shoots
from game.design.bot.maps import centre_of_town
from game.design.bot.ring import Ring
from game.design.bot.script_player import ScriptPlayer
from game.design.bot.strength import tiles_from
from game.design.script import Step
from game.sim.entities import ATTACK, MOVE, RAID, kind_table, rows_of, tile_centre, tile_of, tiles_of
from game.sim.navigation.grid import as_tiles
from game.sim.relief import DECK
from game.sim.systems import raids
from game.sim.world import NIGHT, PLAYING, World

_LOOK_INTERVAL = 1.5  # seconds between looks at the battle, about a person's pace
_LONGEST_NIGHT = 600  # looks
_HOLD = 1
_NEAR = 8  # tiles within which raiders keep a company at its post
_SALLY_ODDS = 0.6  # the most raiders' health, for each of its own, that a company leaves the wall to meet


def hold_the_night(player: ScriptPlayer, ring: Ring, leash: int | None) -> None:
    """With a `leash`, everyone simply attacks whoever is within it and nearest the keep."""
    world = player.world
    army = Army(player)
    army.shelter_the_protected()
    if leash is not None:
        army.meet_the_largest_raid()
    player.wait(_head_start(world))
    player.do(Step("end-day"))
    held: set[str] = set()
    for _ in range(_LONGEST_NIGHT):
        if world.phase != NIGHT or world.outcome != PLAYING:
            return
        player.wait(_LOOK_INTERVAL)
        if _HOLD and ring.rows.any():
            for name, company in companies(world).items():
                kind = world.rules.units[name]
                if not shoots(kind) and not kind.leader and name not in held and not company["walking"].any():
                    held.add(name)
                    player.do(Step("hold", name))
        raiders = rows_of(world.units, world.units["order"] == RAID)
        if len(raiders):
            if leash is None:
                _direct(player, army, ring, raiders)
            else:
                _attack_nearest(world, army, raiders, leash)
            use_abilities(player)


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


def _attack_nearest(world: World, army: Army, raiders: Array, leash: int) -> None:
    gaps = tiles_from(raiders, tile_centre(centre_of_town(world)))
    flying = kind_table(world.rules)["flies"][raiders["side"], raiders["kind"]] != 0
    wanted = ~flying & ((gaps <= leash) | (world.night_ticks > world.rules.night.fury // 2) & (raiders["reload"] > 0))
    if wanted.any():
        for name, company in companies(world).items():
            if _is_free(company):
                army.order("attack", name, tile_of(raiders[np.where(wanted, gaps, np.inf).argmin()]))


def _direct(player: ScriptPlayer, army: Army, ring: Ring, raiders: Array) -> None:
    """Each company that has nobody to fight goes where it is needed."""
    world = player.world
    tiles = tiles_of(raiders)
    from_keep = tiles_from(raiders, tile_centre(centre_of_town(world)))
    within = ring.inside[tiles[:, 1], tiles[:, 0]] if ring.rows.any() else from_keep <= _NEAR
    striking = raiders["reload"] > 0
    for name, company in companies(world).items():
        kind = world.rules.units[name]
        if not _is_free(company) or (company["order"] == MOVE).mean() > 0.5:
            continue
        gaps = np.hypot(*(tiles[:, None] - tiles_of(company)).transpose(2, 0, 1)).min(axis=1)
        if shoots(kind):
            _direct_shooters(world, army, kind, company, raiders, gaps, striking | within)
        else:
            _direct_fighters(world, army, ring, kind, company, raiders, gaps, within, striking)


def _direct_shooters(
    world: World, army: Army, kind: UnitKind, company: Array, raiders: Array, gaps: Array, urgent: Mask
) -> None:
    """They leave their posts only when no raider is near or on the way to them."""
    if (company["reload"] > 0).mean() > 0.15 or not urgent.any():
        return
    coming = raids.still_to_come(world) or (~urgent & (gaps < 2 * _NEAR)).sum() > urgent.sum()
    if coming and (gaps[~urgent] < 2 * _NEAR).any():
        return
    target = tile_of(raiders[np.where(urgent, gaps, np.inf).argmin()])
    walkways = np.argwhere(world.layout.relief[DECK] > 0)[:, ::-1]
    reach = np.hypot(*(walkways - target).T)
    assert kind.weapon is not None
    if kind.climbs and len(reach) and reach.min() * SUBTILE <= kind.weapon.range and gaps[urgent].min() > _NEAR - 2:
        army.order("move", kind.name, as_tiles(walkways)[int(reach.argmin())])
    else:
        army.order("attack", kind.name, target)


def _direct_fighters(
    world: World,
    army: Army,
    ring: Ring,
    kind: UnitKind,
    company: Array,
    raiders: Array,
    gaps: Array,
    within: Mask,
    striking: Mask,
) -> None:
    """At those who have got in, or else out at those whom they can beat."""
    on_foot = kind_table(world.rules)["flies"][raiders["side"], raiders["kind"]] == 0
    wanted = within & on_foot
    if not wanted.any():
        tiles = tiles_of(raiders)
        candidates = np.flatnonzero(striking & on_foot)
        around = np.hypot(*(tiles[candidates, None] - tiles).transpose(2, 0, 1)) <= _NEAR
        wanted[candidates[around @ raiders["health"] <= company["health"].sum() * _SALLY_ODDS]] = True
    if wanted.any():
        army.order("attack", kind.name, tile_of(raiders[np.where(wanted, gaps, np.inf).argmin()]))
    elif (striking & on_foot).any() and gaps[on_foot].min() > _NEAR:
        posts = np.argwhere(ring.inside)[:, ::-1]
        target = tile_of(raiders[np.where(striking & on_foot, gaps, np.inf).argmin()])
        army.order("move", kind.name, as_tiles(posts)[int(np.hypot(*(posts - target).T).argmin())])
