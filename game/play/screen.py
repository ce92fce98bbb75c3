"""The screen where the game is played."""

import pygame

from game.base.lines import Line, Tone, counted
from game.content.kinds import BuildingKind
from game.content.scenario.triggers import Say
from game.geometry.view import View
from game.picking.backends import Pixel
from game.play import status
from game.play.dialogue import Dialogue
from game.play.menus import GameMenus
from game.play.pace_panel import SetSpeed
from game.play.panels import DismissHint, PlayRequest, PlayValues, ToolChoice, draw_play_panels
from game.play.player import Player
from game.play.saver import GameSaver
from game.play.sounds import sounds_of
from game.play.tools.aiming import AimTool
from game.play.tools.building import BuildTool
from game.play.tools.demolishing import DemolishTool
from game.play.tools.ordering import OrderGesture
from game.play.tools.selecting import SelectTool
from game.record import slots
from game.record.session import Session
from game.scene.preview import Preview
from game.shell.controls import digit_place
from game.shell.pace import Pace
from game.shell.screen import Navigator, Screen
from game.shell.shell import Shell
from game.shell.viewport import captions
from game.shell.viewport.viewport import Viewport
from game.sim.commands.kinds import EndDay, Redo, Stop, Undo
from game.sim.events import EventType
from game.sim.reasons import Cause, Reason
from game.sim.world import PLAYING
from game.ui.toolbar import digit_key
from game.view.tool import Tool
from game.words.events import describe_event
from game.words.reasons import describe_reason


class PlayScreen(Screen):
    def __init__(self, shell: Shell, navigator: Navigator, session: Session, view: View | None = None) -> None:
        world = session.world
        self.session = session
        self.viewport = Viewport(shell, world, view)
        self.player = Player(session, shell.graphics.art, shell.notices.tell)
        self.saver = GameSaver(session, shell.writer, shell.notices)
        self.pace = Pace()
        self.dialogue = Dialogue()
        self._shell = shell
        self._navigator = navigator
        self._menus = GameMenus(shell, navigator, self.saver, world.level)
        self._select = SelectTool(self.player)
        self._orders = OrderGesture(self.player)
        self.tool: Tool = self._select
        self._choice: ToolChoice | None = None
        self._preview = Preview()
        self._last_words: list[Say] = []  # said as the game ended
        self._ending = "" if world.outcome == PLAYING else describe_reason(Reason(Cause.GAME_OVER, world.outcome))

    @property
    def _paused(self) -> bool:
        return self.pace.paused or self._shell.screens.menu is not None

    @property
    def still(self) -> bool:
        return self._paused and self.viewport.world_view.still

    @property
    def view(self) -> View:
        return self.viewport.controller.view

    @property
    def game_to_rescue(self) -> Session:
        return self.session

    def brief(self) -> None:
        if self.session.world.level.briefing:
            self._menus.briefing(self.session.world)

    def interrupt(self) -> None:
        self.tool.cancel()
        self._orders.release(None)
        self.viewport.interrupt()

    def close(self) -> None:
        self.saver.leave()

    def handle(self, event: pygame.Event) -> None:
        if self.viewport.handle(event, self.session.world) or self.viewport.drag(self.tool, event):
            return
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._press(event.button, event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            self._orders.release(self.viewport.pointer(event.pos))
        elif (place := digit_place(event)) is not None:
            self._digit(place)
        elif action := self._shell.controls.action(event):
            self._act(action)

    def _choose(self, choice: ToolChoice | None) -> None:
        if isinstance(choice, BuildingKind) and choice is self._choice:  # it keeps its turn
            return
        if isinstance(choice, BuildingKind) and self.session.world.is_locked(choice):
            self.player.tell(Line(describe_reason(Reason(Cause.LOCKED, choice.label)), Tone.BAD))
            return
        self.tool.cancel()
        self._choice = choice
        match choice:
            case BuildingKind():
                self.tool = BuildTool(self.player, choice)
            case "demolish":
                self.tool = DemolishTool(self.player)
            case "aim":
                self.tool = AimTool(self.player)
            case None:
                self.tool = self._select

    def _press(self, button: int, position: Pixel) -> None:
        pointer = self.viewport.pointer(position)
        minimap = self.viewport.minimap
        if button == pygame.BUTTON_LEFT and pointer.over_world:
            self.tool.press(pointer, self._shell.controls.double_click)
            if isinstance(self.tool, AimTool) and self.tool.done:
                self._choose(None)
        elif button == pygame.BUTTON_RIGHT:
            if self.tool.dragging or self.tool is not self._select:
                self._back_out()
            elif minimap.place.collidepoint(position):
                self._orders.send(minimap.tile_at(position), pointer.shift)
            else:
                self._orders.press(pointer)

    def _back_out(self) -> None:
        """Drop the drag, else the tool, else the selection; with none of those, open the menu."""
        if self.tool.dragging:
            self.tool.cancel()
        elif self.tool is not self._select:
            self._choose(None)
        elif self.player.selection.ids:
            self.player.selection.choose([])
        else:
            self._menus.pause(self.session.world)

    def _digit(self, place: int) -> None:
        world = self.session.world
        if self._shell.controls.ctrl:
            units = counted(self.player.selection.store_group(world, place), "unit")
            self._shell.notices.tell(Line(f"Group {digit_key(place)}: {units}. Alt+{digit_key(place)} selects it."))
        elif self._shell.controls.alt:
            self.player.selection.recall_group(world, place)
            self._choose(None)
        elif place < len(world.rules.buildable):
            self._choose(world.rules.buildable[place])

    def _act(self, request: PlayRequest | str) -> None:
        """For a button or a key."""
        player = self.player
        world = self.session.world
        match request:
            case BuildingKind() | "demolish" | "aim":
                self._choose(request)
            case SetSpeed(speed):
                self.pace.set_speed(speed)
            case DismissHint(number):
                self.session.dismissed |= {number}
            case "next_speech":
                self.dialogue.advance()
            case "back":
                self._back_out()
            case "rotate":
                self.tool.turn()
            case "ability":
                AimTool(player).press(self.viewport.pointer(), double=False)
            case "stop" | "hold":
                player.do(Stop(player.selection.commanded(world), hold=request == "hold"))
            case "undo" | "redo":
                self.tool.cancel()
                player.do(Undo() if request == "undo" else Redo())
            case "end_day":
                player.do(EndDay())
            case "menu":
                self._menus.pause(world)
            case "help":
                self._navigator.show_menu("controls")
            case "editor":
                self._navigator.edit_level(world.level)
            case "quick_save":
                self.saver.save(slots.QUICK)
            case "quick_load":
                self._navigator.quick_load(world.level)
            case "save":
                self._menus.save_as(world)
            case "open":
                self._navigator.show_menu("saves")
            case str():
                self.pace.act(request)
            case _:
                player.do(request)

    def update(self, seconds: float) -> None:
        self.viewport.update(seconds, self.tool)
        self._orders.hold(self.viewport.pointer(), seconds)
        self._show_events()
        self.dialogue.update(0 if self._paused else seconds)
        for _ in range(self.pace.ticks(seconds if self._shell.screens.menu is None else 0)):
            self.viewport.world_view.before_tick(self.session.world)
            self.session.tick()
            self._show_events()
        if self._ending:
            self.saver.write_replay()
            self._menus.ending(self.session.world, self._ending, self._last_words)
            self._ending = ""

    def _show_events(self) -> None:
        events = self.session.take_events()
        self.viewport.world_view.add_events(events)
        self.dialogue.take(events, self.viewport.controller)
        for name in sounds_of(events):
            self._shell.sounds.play(name)
        for event in events:
            lines = describe_event(event, self.session.world.level)
            if event.what is EventType.ENDED:
                self._ending = lines[0].text
                self._last_words = [other.action for other in events if isinstance(other.action, Say)]
            elif lines and not isinstance(event.action, Say):
                self._shell.notices.tell(*lines)
            if event.what is EventType.DUSK:
                self._choose(None)
            elif event.what is EventType.DAWN:
                self.pace.set_speed(1)
                self.saver.at_dawn()

    def _selected(self) -> list[int]:
        self.player.selection.forget_the_gone(self.session.world)
        return self.player.selection.ids

    def draw_world(self, seconds: float) -> None:
        selected = self._selected()
        self._preview = self.tool.preview(self.viewport.pointer())
        self.viewport.draw_world(self.session.world, self._preview, selected, seconds, self.pace.between, self._paused)

    def draw_panels(self) -> None:
        gui = self._shell.gui
        stock = status.draw_stock(gui, self.session.world)
        request = draw_play_panels(gui, self._panel_values())
        self.viewport.draw_panels(self.session.world, below=stock)
        captions.draw_cursor(gui, self._preview)
        if request:
            self._act(request)

    def _panel_values(self) -> PlayValues:
        session = self.session
        return PlayValues(
            world=session.world,
            selected=[] if self._shell.screens.menu else self._selected(),  # a menu may stand where its panel is
            tool=self._choice,
            speed=self.pace.speed,
            paused=self.pace.paused,
            speeches=self.dialogue.waiting,
            dismissed=session.dismissed,
            plan=session.plan,
            key_name=self._shell.controls.key_name,
        )
