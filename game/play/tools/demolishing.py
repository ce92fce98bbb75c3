"""The tool that demolishes."""

from game.base.lines import Line, Tone
from game.play.player import Player
from game.play.tools.ruins import ruin_under
from game.scene.marks import fault_marks, tile_marks
from game.scene.preview import Preview
from game.sim.commands.kinds import Demolish
from game.terrain import Tile
from game.view.pointer import Pointer
from game.view.tool import Tool
from game.words.amounts import describe_goods
from game.words.reasons import describe_reason


class DemolishTool(Tool):
    """A drag sweeps up every building that the cursor crosses."""

    sweeps = True

    def __init__(self, player: Player) -> None:
        self._player = player
        self._swept: dict[Tile, None] = {}

    def _under(self, pointer: Pointer) -> dict[Tile, None]:
        world = self._player.world
        building = world.buildings.get(pointer.entity) or ruin_under(world, pointer)
        return {building.at: None} if building else {}

    def press(self, pointer: Pointer, double: bool) -> None:
        self.dragging = True
        self._swept = self._under(pointer)

    def move(self, pointer: Pointer) -> None:
        if self.dragging:
            self._swept |= self._under(pointer)

    def release(self, pointer: Pointer) -> None:
        if self.dragging:
            self._player.do(Demolish(tuple(self._swept | self._under(pointer))))
        self.dragging = False

    def preview(self, pointer: Pointer) -> Preview:
        player = self._player
        world = self._player.world
        preview = Preview(grid=True)
        tiles = tuple((self._swept if self.dragging else {}) | self._under(pointer))
        if not tiles:
            if pointer.over_world:
                preview.lines.append(Line("Click or sweep over buildings to demolish them", Tone.QUIET))
            return preview
        plan = player.plan_to_show(Demolish(tiles))
        if plan.refusal:
            preview.lines.append(Line(describe_reason(plan.refusal), Tone.BAD))
            preview.marks.append(fault_marks(player.art, plan.faults))
            return preview
        cleared = [world.as_it_stood(ruin) for ruin in plan.clears]
        preview.marks.append(tile_marks(player.art, (tile for ruin in cleared for tile in ruin.tiles), Tone.BAD))
        if not plan.removes:
            what = f"the ruined {cleared[0].kind.label}" if len(cleared) == 1 else f"{len(cleared)} ruins"
            preview.lines.append(Line(f"Clear {what} away"))
            return preview
        doomed = [world.buildings[key] for key in plan.removes]
        what = world.name_of(doomed[0].id) or f"the {doomed[0].kind.label}"
        what = what if len(doomed) == 1 else f"{len(doomed)} buildings"
        refund = describe_goods({name: -cost for name, cost in plan.cost.items()}, world.rules)
        preview.lines.append(Line(f"Demolish {what} for {refund}"))
        if plan.warning:
            preview.lines.append(Line(describe_reason(plan.warning), Tone.WARNING))
        preview.marks.append(tile_marks(player.art, (tile for building in doomed for tile in building.tiles), Tone.BAD))
        preview.add(player.consequences.of(world, plan))
        preview.highlights |= dict.fromkeys(plan.removes, Tone.BAD)
        return preview
