"""Choosing where a called raid enters."""

from game.base.lines import Line, Tone
from game.content.things import Raid
from game.play.line_ups import LineUp
from game.play.player import Player
from game.scene.marks import centres, edged_rings, fault_marks
from game.scene.preview import Preview
from game.scene.routes import ROUTE, Routes
from game.sim.commands.kinds import CallRaid
from game.sim.systems import raids
from game.view.pointer import Pointer
from game.view.tool import Tool
from game.words.reasons import describe_reason


class CallTool(Tool):
    """Each click calls the line-up once more."""

    def __init__(self, player: Player, line_up: LineUp) -> None:
        self._player = player
        self._line_up = line_up

    def press(self, pointer: Pointer, double: bool) -> None:
        if pointer.tile:
            self._player.do(CallRaid(pointer.tile, self._line_up.units))

    def preview(self, pointer: Pointer) -> Preview:
        if not pointer.tile:
            return Preview()
        player, world = self._player, self._player.world
        command = CallRaid(pointer.tile, self._line_up.units)
        plan = player.session.plan(command)
        if plan.refusal:
            refusal = Line(describe_reason(plan.refusal), Tone.BAD)
            return Preview(marks=[fault_marks(player.art, plan.faults)], lines=[refusal])

        def routes() -> Routes:
            return Routes(raids.approaches_of(world.layout, [Raid(world.day, command.at, dict(command.units), 0)]))

        surveyed = player.surveyed
        return Preview(
            marks=[edged_rings(player.art, centres([command.at]), ROUTE, 1.6)],
            lines=[Line(f"Click to call {self._line_up.size} from here")],
            routes=world.layout.latest("called routes", command, routes),
            old_routes=Routes.of(surveyed.layout, surveyed.day),
        )
