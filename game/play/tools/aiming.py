"""Aiming one of the hero's abilities."""

import numpy as np

from game.base.lines import Line, Tone, counted
from game.content.kinds import Ability
from game.content.rules import SUBTILE
from game.play.player import Player
from game.scene.indicators import building_tag
from game.scene.marks import centres, marks
from game.scene.preview import Preview
from game.sim.commands.kinds import Cast
from game.sim.systems.wounds import Blast
from game.sim.world import World
from game.view.pointer import Pointer
from game.view.tool import Tool
from game.words.reasons import describe_reason


class AimTool(Tool):
    """Aims the hero's ability at the ground. `done` is set once it is cast."""

    def __init__(self, player: Player, slot: int) -> None:
        self._player = player
        self._slot = slot
        self.done = False

    def _command(self, pointer: Pointer) -> Cast | None:
        return Cast(self._player.world.leader_id(), pointer.tile, self._slot) if pointer.tile else None

    def press(self, pointer: Pointer, double: bool) -> None:
        command = self._command(pointer)
        self.done = command is not None and self._player.do(command)

    def preview(self, pointer: Pointer) -> Preview:
        player = self._player
        leader = self._player.world.leader()
        command = self._command(pointer)
        preview = Preview()
        abilities = () if leader is None else player.world.abilities_of(leader)
        if leader is None or self._slot >= len(abilities):
            return preview
        ability = abilities[self._slot]
        place = np.array([leader["x"], leader["y"]]) / SUBTILE
        preview.marks.append(marks(player.art, "range", place, Tone.PLAIN, size=2 * ability.range / SUBTILE))
        if command:
            plan = player.session.plan(command)
            tone = Tone.BAD if plan.refusal else Tone.GOLD
            preview.marks.append(
                marks(player.art, "ring", centres([command.at]), tone, 200, 2 * ability.radius / SUBTILE, layer=4)
            )
            preview.lines.append(Line(describe_reason(plan.refusal) if plan.refusal else ability.name, tone))
            if plan.blast:
                preview.add(_effects(player.world, ability, plan.blast))
        return preview


def _effects(world: World, ability: Ability, blast: Blast) -> Preview:
    """Who is hurt, stunned and healed, and what is mended."""
    units = world.units
    slain = units["id"][np.isin(units["id"], blast.victims) & (units["health"] <= ability.damage)].tolist()
    lost = (world.full_health() - units["health"])[np.isin(units["id"], blast.healed)]
    mended = {key: min(world.damage[key], ability.repair) for key in blast.repaired}
    shown = Preview(highlights=dict.fromkeys(blast.victims, Tone.GOLD) | dict.fromkeys(slain, Tone.BAD))
    shown.highlights |= dict.fromkeys([*blast.healed, *mended], Tone.GOOD)
    shown.tags = [building_tag(world, world.buildings[key], Line(f"+{by}", Tone.GOOD)) for key, by in mended.items()]
    if blast.victims and ability.damage:
        shown.lines.append(Line(f"Hurts {len(blast.victims)}" + (f", and kills {len(slain)}" if slain else "")))
    if ability.stun and (stunned := len(blast.victims) - len(slain)):
        shown.lines.append(Line(f"Stuns {stunned}"))
    if blast.healed:
        total = np.minimum(lost, ability.heal).sum()
        shown.lines.append(Line(f"Heals {counted(len(blast.healed), 'friend')}: +{total} health", Tone.GOOD))
    if mended:
        total = sum(mended.values())
        shown.lines.append(Line(f"Mends {counted(len(mended), 'building')}: +{total} health", Tone.GOOD))
    shown.lines = shown.lines or [Line("It would do nothing there", Tone.QUIET)]
    return shown
