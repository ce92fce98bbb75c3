"""Chooses what each frame previews, and gives the work behind it its slices of time."""

from dataclasses import replace

from game.play.player import Player
from game.play.previews.later_night import LaterNightPreview
from game.play.previews.selected import SelectedPreview
from game.play.tools.ordering import OrderGesture
from game.play.tools.selecting import SelectTool
from game.scene.art import Art
from game.scene.preview import Preview
from game.sim.commands.kinds import Command
from game.view.pointer import Pointer
from game.view.tool import Tool


class Previews:
    def __init__(self, player: Player, orders: OrderGesture, art: Art) -> None:
        self.considered: Command | None = None  # that of the button under the mouse
        self.later_night = LaterNightPreview()
        self._player = player
        self._orders = orders
        self._selected = SelectedPreview(art)

    @property
    def busy(self) -> bool:
        player = self._player
        return player.consequences.busy or self.later_night.busy or not player.outlook.is_ready(player.session.world)

    def work(self, seconds: float) -> None:
        player = self._player
        if self.later_night.busy:
            self.later_night.work(seconds)
        elif player.outlook.is_ready(player.session.world):
            player.consequences.work(player.session.world, seconds)
        else:
            player.outlook.work(player.session.world, seconds)

    def drop(self) -> None:
        self._player.outlook.drop()
        self._player.consequences.drop()
        self.later_night.drop()

    def forget_buttons(self) -> None:
        """One that is still under the mouse asks again."""
        self.considered = self.later_night.night = None

    def of(self, pointer: Pointer, tool: Tool, aim: Tool | None) -> Preview:
        """`aim` is that of an ability whose key is held."""
        self._player.consequences.begin_frame()
        preview = self.later_night.of(self._player.session.world)
        preview = preview or (aim.preview(pointer) if aim else self._of_tool(pointer, tool))
        return replace(preview, surveyed=self._player.surveyed)

    def _of_tool(self, pointer: Pointer, tool: Tool) -> Preview:
        """With what a button or a right click would do, or else what the selection does now."""
        player = self._player
        world = player.session.world
        preview = tool.preview(pointer)
        plan = player.plan_to_show(self.considered) if self.considered else None
        if plan and plan.could_stand:
            preview.add(player.consequences.of(world, plan), with_lines=False)
        if isinstance(tool, SelectTool) and not (plan and plan.could_stand and plan.upgrade):
            order = None if tool.dragging else self._orders.preview(pointer)
            if order is None or player.selection.building(world):
                preview.add(self._selected.of(world, player.selection))
            preview.add(order or Preview())
        return preview
