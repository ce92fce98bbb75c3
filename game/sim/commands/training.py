"""The plan for training a soldier."""

from game.sim.commands.kinds import Train
from game.sim.commands.paying import afforded
from game.sim.commands.plan import Plan, UnitOrder, refused
from game.sim.entities import MOVE
from game.sim.navigation.legs import free_tiles
from game.sim.reasons import Cause, Reason
from game.sim.systems import economy
from game.sim.systems.posts import posts_near
from game.sim.systems.routing import taken_posts
from game.sim.world import World


def plan_train(world: World, command: Train) -> Plan:
    trainers = [b for b in world.buildings.values() if command.kind in b.kind.trains and not b.kind.enemy]
    asked = (building for building in trainers if command.at is None or command.at in building.tiles)
    trainer = min(asked, key=lambda building: building.id in world.unpaid, default=None)
    pupil = world.rules.units.get(command.kind)
    if trainer is None or pupil is None:
        return refused(
            Cause.NO_TRAINER_THERE if command.at else Cause.NO_TRAINER, pupil.label if pupil else command.kind
        )
    cost = pupil.cost
    if trainer.id in world.unpaid:
        return Plan(Reason(Cause.UNPAID, trainer.kind.label), cost=cost)
    if not economy.civilians(world):
        return Plan(Reason(Cause.NOBODY_TO_TRAIN), cost=cost)
    grid = world.layout.friends
    door = max(trainer.surroundings, key=lambda tile: (grid.is_open(tile), world.layout.leads_to_keep(tile)))
    spots = free_tiles(grid, door, 1, taken_posts(world)) if grid.is_open(door) else []
    if not spots:
        return Plan(Reason(Cause.NO_ROOM_OUTSIDE, trainer.kind.label), cost=cost)
    orders: tuple[UnitOrder, ...] = ()
    if rally := world.rallies.get(trainer.id):
        goal = world.layout.grid(pupil).nearest_reachable(spots[0], rally)
        orders = (
            UnitOrder(
                world.next_id, MOVE, posts_near(world.layout, pupil, goal, 1, taken_posts(world))[0], finds_route=True
            ),
        )
    return afforded(world, Plan(cost=cost, recruit=(world.rules.unit_number(command.kind), spots[0]), orders=orders))
