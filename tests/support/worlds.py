"""Small levels and games, made in a line or two."""

import numpy as np

from game.content.grids import HEIGHT_SYMBOLS
from game.content.level_file import read_level
from game.content.packs.pack import built_in_pack, classic_rules
from game.content.toml.document import Document
from game.record.session import Session, Snapshot
from game.sim.commands.kinds import Build, EndDay, Move
from game.sim.entities import tile_of
from game.sim.world import NIGHT, PLAYING, World
from game.terrain import Ground, Terrain

RULES = classic_rules()
FRONTIER = built_in_pack("frontier").rules


def meadow(width, height, **painted):
    """Grass, with for example water=[(x, y), ...]."""
    rows = [["."] * width for _ in range(height)]
    for name, tiles in painted.items():
        for x, y in tiles:
            rows[y][x] = RULES.grounds[Ground[name.upper()]].symbol
    return "\n".join(map("".join, rows))


def block(left, top, width, height):
    return [(x, y) for y in range(top, top + height) for x in range(left, left + width)]


def grid_text(values, symbols=HEIGHT_SYMBOLS):
    return "\n".join("".join(symbols[value] for value in row) for row in np.asarray(values).tolist())


def level_text(ground, heights=None, buildings=(), units=(), stock=None, more=""):
    text = f"[map]\nground = '''\n{ground}\n'''\n" + (f"heights = '''\n{heights}\n'''\n" if heights else "")
    stock = {"wood": 1000, "stone": 1000, "food": 1000} if stock is None else stock
    text += "[stock]\n" + "".join(f"{name} = {amount}\n" for name, amount in stock.items())
    for table, things in (("buildings", buildings), ("units", units)):
        text += "".join(f'[[{table}]]\nkind = "{kind}"\nat = [{x}, {y}]\n' for kind, (x, y) in things)
    return text + more


def raid(start, night=1, **units):
    counts = ", ".join(f"{kind} = {count}" for kind, count in units.items())
    return f"[[raids]]\nnight = {night}\nfrom = [{start[0]}, {start[1]}]\nunits = {{ {counts} }}\n"


def goal(kind, **keys):
    return f'[[goals]]\nkind = "{kind}"\n' + "".join(f"{key} = {value}\n" for key, value in keys.items())


def parse_level(text, rules=RULES):
    return read_level(Document.parse("test.toml", text), rules, "test")


def frontier(*args, stock=None, **kwargs):
    """As `game`, under the frontier rules, and by default with plenty of gold and people too."""
    stock = {"wood": 1000, "stone": 1000, "food": 1000, "gold": 1000, "people": 10} if stock is None else stock
    return Session(Snapshot(World.start(parse_level(level_text(*args, stock=stock, **kwargs), FRONTIER))))


def game(*args, **kwargs):
    return Session(Snapshot(World.start(parse_level(level_text(*args, **kwargs)))))


def do(session, *commands):
    for command in commands:
        plan = session.submit(command)
        assert plan.refusal is None
    return plan


def wait(session, seconds, each_tick=None):
    for _ in range(round(seconds * 20)):
        session.tick()
        if each_tick:
            each_tick()


def until_dawn(session, each_tick=None):
    """Returns the night's length in seconds."""
    for tick in range(20 * 600):
        if session.world.phase != NIGHT or session.world.outcome != PLAYING:
            return tick / 20
        wait(session, 0.05, each_tick)
    raise AssertionError("the night never ended")


def units_of(world, kind):
    return world.units[world.units["kind"] == world.rules.unit_number(kind)]


def ids_of(world, kind):
    return tuple(units_of(world, kind)["id"].tolist())


def tiles_of(world, kind):
    return [tile_of(unit) for unit in units_of(world, kind)]


def standing(world, kind):
    return [building.at for building in world.buildings.values() if building.kind.name == kind]


def rolling_heights(random, width, height, roughness=6):
    y, x = np.indices((height + 1, width + 1))
    waves = (
        np.sin(x * random.uniform(-0.5, 0.5) + y * random.uniform(-0.5, 0.5) + random.uniform(0, 6)) for _ in range(3)
    )
    return np.clip(12 + sum(waves) * roughness / 2 + random.integers(0, 2, x.shape), 0, 35).astype(np.uint8)


def rough_terrain(random, width, height, holes=0.04):
    """Hills, cliffs, sand, water and holes, with nothing growing on them."""
    kinds = [Ground.GRASS, Ground.SAND, Ground.WATER, Ground.VOID]
    ground = random.choice(kinds, (height, width), p=[0.8 - holes, 0.1, 0.1, holes]).astype(np.uint8)
    return Terrain(ground, rolling_heights(random, width, height, random.uniform(0, 12)), RULES.grounds)


def battle(seconds=17):
    """Stopped with arrows in the air, walls hurt and raiders still to come."""
    buildings = [("keep", (2, 6)), ("house", (0, 0)), ("sawmill", (6, 1)), ("tower", (10, 5))]
    units = [("hero", (6, 12)), ("archer", (9, 8)), ("guard", (8, 7))]
    session = game(
        meadow(24, 15, forest=block(9, 0, 2, 2)),
        None,
        buildings,
        units,
        more=raid((22, 7), raider=8, runner=3, brute=1),
    )
    do(
        session,
        Build("wall", (12, 0), (12, 14)),
        Build("gate", (12, 12)),
        Move(ids_of(session.world, "hero"), (14, 12)),
    )
    wait(session, 6)
    do(session, EndDay())
    wait(session, seconds)
    for _ in range(seconds * 20):
        if not (session.world.damage and len(session.world.arrows)):
            session.tick()
    return session


def placed(things):
    """The kind and tile of each of STATE's buildings or units."""
    return [(thing["kind"], thing["at"]) for thing in things]
