"""The tool that builds. Its preview comes from the very plan that a click carries out."""

from game.base.lines import Line, Tone
from game.content.footprints import corner_for
from game.content.kinds import BuildingKind
from game.play.player import Player
from game.scene.marks import fault_marks, tile_marks
from game.scene.preview import Preview
from game.sim.commands.kinds import Build
from game.sim.entities import Building
from game.terrain import Tile
from game.view.pointer import Pointer
from game.view.tool import Tool
from game.words.amounts import describe_goods
from game.words.reasons import describe_reason


class BuildTool(Tool):
    def __init__(self, player: Player, kind: BuildingKind) -> None:
        self._kind = kind
        self._player = player
        self._turn = 0
        self._start: Tile = (0, 0)
        self._end: Tile = (0, 0)
        self._just_built: object = None  # until the cursor moves on, its new building isn't shown as in the way

    def _tile(self, pointer: Pointer) -> Tile | None:
        buildings = self._player.world.buildings
        return pointer.tile_to_build(
            self._kind.replaces, lambda key: buildings[key].kind.name if key in buildings else ""
        )

    def _command(self, pointer: Pointer) -> Build | None:
        tile = self._tile(pointer)
        if self.dragging:
            self._end = tile or self._end
            return Build(self._kind.name, self._start, self._end, self._turn)
        return Build(self._kind.name, corner_for(self._kind, self._turn, tile), None, self._turn) if tile else None

    def press(self, pointer: Pointer, double: bool) -> None:
        if self._kind.dragged and (tile := self._tile(pointer)):
            self.dragging = True
            self._start = self._end = tile
        elif command := self._command(pointer):
            self._build(command, pointer)

    def _build(self, command: Build, pointer: Pointer) -> None:
        if self._player.do(command):
            self._just_built = self._tile(pointer), self._player.world.layout

    def move(self, pointer: Pointer) -> None:
        if self.dragging:
            self._command(pointer)

    def release(self, pointer: Pointer) -> None:
        if self.dragging and (command := self._command(pointer)):
            self._build(command, pointer)
        self.dragging = False

    def turn(self) -> None:
        self._turn = (self._turn + 1) % 4

    def preview(self, pointer: Pointer) -> Preview:
        player = self._player
        world = self._player.world
        preview = Preview(grid=True)
        command = self._command(pointer)
        if command is None or (not self.dragging and self._just_built == (self._tile(pointer), world.layout)):
            return preview
        plan = player.plan_to_show(command)
        self._just_built = None
        tone = Tone.BAD if plan.refusal else Tone.PLAIN
        ghosts = plan.builds or (Building(0, self._kind, command.at, self._turn),)
        on_map = world.terrain.contains
        if all(on_map(ghost.at) for ghost in ghosts):
            preview.ghosts.append((ghosts, tone))
        preview.marks.append(
            tile_marks(player.art, filter(on_map, (tile for ghost in ghosts for tile in ghost.tiles)), tone)
        )
        preview.marks.append(fault_marks(player.art, filter(on_map, plan.faults)))
        name = self._kind.title + (f" × {len(ghosts)}" if len(ghosts) > 1 else "")
        preview.lines.append(Line(f"{name}: {describe_goods(plan.cost or self._kind.cost, world.rules)}"))
        if reason := plan.refusal or plan.warning:
            preview.lines.append(Line(describe_reason(reason), Tone.BAD if plan.refusal else Tone.WARNING))
        if plan.could_stand:
            preview.add(player.consequences.of(world, plan))
        return preview
