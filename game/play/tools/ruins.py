"""Pointing at a ruin."""

from game.base.lines import Line, Tone
from game.play.player import Player
from game.scene.marks import fault_marks
from game.scene.preview import Preview
from game.sim.commands.kinds import Rebuild
from game.sim.entities import Building
from game.sim.world import World
from game.view.pointer import Pointer
from game.words.amounts import describe_goods
from game.words.reasons import describe_reason


def ruin_under(world: World, pointer: Pointer) -> Building | None:
    """As it stood. Ruins lie flat, so they are picked by the ground."""
    ruin = world.ruin_at(pointer.tile) if world.ruins and pointer.tile else None
    return world.as_it_stood(ruin) if ruin else None


def rebuilding_preview(player: Player, ruin: Building) -> Preview:
    world = player.world
    plan = player.session.plan(Rebuild(ruin.at))
    price = f": {describe_goods(plan.cost, world.rules)}" if plan.could_stand else ""
    preview = Preview(
        marks=[fault_marks(player.art, plan.faults)],
        ghosts=[((ruin,), Tone.BAD if plan.refusal else Tone.PLAIN)],
        lines=[Line(f"Click to rebuild the {ruin.kind.label}{price}")],
    )
    if reason := plan.refusal or plan.warning:
        preview.lines.append(Line(describe_reason(reason), Tone.BAD if plan.refusal else Tone.WARNING))
    if plan.could_stand:
        preview.add(player.consequences.of(world, plan))
    return preview
