"""The screen where the game is played."""

import pygame

from game.base.lines import Line, Tone, counted
from game.content.kinds import BuildingKind
from game.content.scenario.triggers import Say, Unlock
from game.geometry.view import View
from game.picking.backends import Pixel
from game.play.bestiary import bestiary_menu
from game.play.choice_cards import carried_abilities
from game.play.choosing import Choosing
from game.play.dialogue import Dialogue
from game.play.ending import Ending
from game.play.hurry import Hurry
from game.play.line_ups import LineUp, first_line_up
from game.play.menus import GameMenus
from game.play.new_buildings import NewBuildings
from game.play.pace_panel import SetSpeed
from game.play.panels import draw_play_panels
from game.play.player import Player
from game.play.previewing import Previews
from game.play.requests import (
    Aim,
    Consider,
    ConsiderNight,
    DismissHint,
    OpenBestiary,
    OpenGroup,
    PlayRequest,
    PlayValues,
    ToolChoice,
)
from game.play.saver import GameSaver
from game.play.selection import troop
from game.play.slots import ABILITY_KEYS, kind_with_key
from game.play.sounds import sounds_of
from game.play.tip_room import ghost_places, marked_places
from game.play.tools.aiming import AimTool
from game.play.tools.building import BuildTool
from game.play.tools.calling import CallTool
from game.play.tools.demolishing import DemolishTool
from game.play.tools.ordering import OrderGesture
from game.play.tools.selecting import SelectTool
from game.play.town_watch import TownWatch
from game.play.watch_panels import WatchRequest
from game.record import slots
from game.record.session import Session
from game.scene.preview import Preview
from game.shell.controls import digit_place, is_enter
from game.shell.pace import Pace
from game.shell.screen import Navigator, Screen
from game.shell.shell import Shell
from game.shell.viewport import captions
from game.shell.viewport.viewport import Viewport
from game.sim.commands.kinds import EndDay, Equip, Redo, Stop, Undo
from game.sim.events import EventType
from game.sim.reasons import Cause, Reason
from game.sim.world import NIGHT, PLAYING
from game.ui.inputs.scrolling import Scroll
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
        self.watch = TownWatch(shell, self.viewport, world)
        self._shell = shell
        self._navigator = navigator
        self._menus = GameMenus(shell, navigator, self.saver, session, self.viewport.controller)
        self._select = SelectTool(self.player)
        self._orders = OrderGesture(self.player)
        self.tool: Tool = self._select
        self._choice: ToolChoice | None = None
        self._key_aim: tuple[str, AimTool] | None = None  # while an ability's key is held
        self._group = ""  # of the toolbar: the one that stays open where they don't all fit
        self._choosing = Choosing()
        self._line_up = first_line_up(world.rules)  # of the raid to call, as it was last left
        self._raid_scroll = Scroll()
        self._inspected: set[int] = set()
        self._hurry = Hurry()
        self._slowed_on = 0  # the day on which the keep's alarm last slowed time
        self._previews = Previews(self.player, self._orders, shell.graphics.art)
        self.new_buildings = NewBuildings()
        self.preview = Preview()  # as last drawn
        over = "" if world.outcome == PLAYING else describe_reason(Reason(Cause.GAME_OVER, world.outcome))
        self._ending = Ending(over)

    @property
    def _paused(self) -> bool:
        return self.pace.paused or self._shell.screens.menu is not None

    @property
    def _shows_panels(self) -> bool:
        menu = self._shell.screens.menu
        return not self._ending.collapse_left and (menu is None or not menu.frame.hides_panels)

    @property
    def still(self) -> bool:
        return self._paused and not self._ending.text and not self.busy and self.viewport.world_view.still

    @property
    def busy(self) -> bool:
        return self._previews.busy

    def work(self, seconds: float) -> None:
        self._previews.work(seconds)

    @property
    def view(self) -> View:
        return self.viewport.controller.view

    @property
    def game_to_rescue(self) -> Session:
        return self.session

    def brief(self) -> None:
        if self.session.world.level.briefing:
            self._menus.briefing(self.session.world)

    def pause_if_night(self) -> None:
        """For a game that was loaded, whose player has yet to find the fight."""
        if self.session.world.phase == NIGHT and self.session.world.outcome == PLAYING:
            self.pace.paused = True
            self._shell.notices.tell(Line(f"Paused. Press {self._shell.controls.key_name('pause')} to go on."))

    def interrupt(self) -> None:
        self.tool.cancel()
        self._key_aim = None
        self._orders.release(None)
        self.viewport.interrupt()

    def close(self) -> None:
        self._previews.drop()
        self.saver.leave()

    def handle(self, event: pygame.Event) -> None:
        if self._ending.collapse_left and self._skips(event):
            self._ending.collapse_left = 0
            return
        if self.watch.handle(event):
            return
        if self.viewport.handle(event, self.session.world) or self.viewport.drag(self.tool, event):
            return
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._press(event.button, event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            self._orders.release(self.viewport.pointer(event.pos))
        elif event.type == pygame.KEYUP and self._key_aim and not self._shell.controls.held(self._key_aim[0]):
            self._key_aim[1].press(self.viewport.pointer(), double=False)
            self._key_aim = None
        elif (place := digit_place(event)) is not None:
            self._digit(place)
        elif action := self._shell.controls.action(event):
            self._act(action)

    def _skips(self, event: pygame.Event) -> bool:
        """Not the keys and right clicks of the fight, which may still be coming."""
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        return clicked or is_enter(event) or self._shell.controls.action(event) in ("back", "pause")

    def _choose(self, choice: ToolChoice | None) -> None:
        if isinstance(choice, BuildingKind) and choice is self._choice:  # it keeps its turn
            return
        if isinstance(choice, BuildingKind) and self.session.world.is_locked(choice):
            self.player.tell(Line(describe_reason(Reason(Cause.LOCKED, choice.label)), Tone.BAD))
            return
        self.tool.cancel()
        self._choice = choice
        if choice is not None:
            self._choosing.close()
        match choice:
            case BuildingKind():
                self.tool = BuildTool(self.player, choice)
                self._group = choice.group
                self.new_buildings.names.discard(choice.name)
            case "demolish":
                self.tool = DemolishTool(self.player)
            case Aim(slot):
                self.tool = AimTool(self.player, slot)
            case LineUp():
                self.tool = CallTool(self.player, choice)
                self._line_up = choice
                self.watch.close_report()  # its panel needs the room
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
            if self._key_aim or self.tool.dragging or self.tool is not self._select:
                self._back_out()
            elif minimap.place.collidepoint(position):
                self._orders.send(minimap.tile_at(position), pointer.shift)
            else:
                self._orders.press(pointer)

    def _back_out(self) -> None:
        """Drop the aim or the drag, else the tool, the cards or the selection; with none of those, open the menu."""
        if self._key_aim:
            self._key_aim = None
        elif self.tool.dragging:
            self.tool.cancel()
        elif self.tool is not self._select:
            self._choose(None)
        elif self._choosing.cards:
            self._choosing.close()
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
        elif kind := kind_with_key(world, place, self._shell.controls.shift, self._choice):
            self._choose(kind)

    def _act(self, request: PlayRequest | str) -> None:
        """For a button or a key."""
        player = self.player
        world = self.session.world
        match request:
            case BuildingKind() | Aim() | LineUp() | "demolish":
                self._choose(request)
            case "call_raid":
                self._choose(self._line_up)
            case OpenGroup(group):
                self._group = group
            case Consider(command):
                self._previews.considered = command
            case ConsiderNight(night):
                self._previews.later_night.night = None if self.tool.dragging else night
            case OpenBestiary(kind):
                self._shell.screens.open_menu(bestiary_menu(self._shell, world, kind))
            case "bestiary":
                self._act(OpenBestiary())
            case "boons" | "abilities":
                self._choose(None)
                self._choosing.toggle(request)
            case "keep_abilities":
                self._choosing.close()
                if not world.equipped:
                    player.do(Equip(carried_abilities(world)))
            case WatchRequest():
                self._act_on_watch(request)
            case "close_cards":
                self._choosing.close()
            case "archers" | "fighters" if units := troop(world, request):
                self._choose(None)
                player.selection.choose(
                    player.selection.own_units(world) + units if self._shell.controls.shift else units
                )
            case SetSpeed(speed):
                self._hurry.stop()
                self.pace.set_speed(speed)
            case "speed":
                self._hurry.stop()
                self.pace.act(request)
            case DismissHint(number):
                self.session.dismissed |= {number}
            case "next_speech":
                self.dialogue.advance()
            case "back":
                self._back_out()
            case "rotate":
                self.tool.turn()
            case "second_ability" if len(carried_abilities(world)) < len(ABILITY_KEYS):
                pass
            case "ability" | "second_ability":
                self._key_aim = request, AimTool(player, ABILITY_KEYS.index(request))
            case "stop" | "hold":
                player.do(Stop(player.selection.commanded(world), hold=request == "hold"))
            case "undo" | "redo":
                self.tool.cancel()
                player.do(Undo() if request == "undo" else Redo())
            case "end_day" | EndDay():
                if self._choosing.reminds(world):
                    self._choose(None)
                else:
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

    def _act_on_watch(self, request: WatchRequest) -> None:
        self.watch.act(request)
        if request.what == "toggle_report":
            self._choosing.close()
        elif self.session.world.unit(request.subject) is not None:
            self._choose(None)
            self.player.selection.choose([request.subject])

    def update(self, seconds: float) -> None:
        self._ending.update(seconds)
        self.viewport.update(seconds, self.tool)
        self._orders.hold(self.viewport.pointer(), seconds)
        self._show_events()
        self.dialogue.update(0 if self._paused or self._choosing.cards else seconds)
        is_ready = self.player.outlook.is_ready  # or else a tick would work it all out at once
        passed = seconds if self._shell.screens.menu is None and is_ready(self.session.world) else 0
        for _ in range(self.pace.ticks(passed, self._hurry.speed(self.session.world))):
            if not is_ready(self.session.world):
                break
            self.viewport.world_view.before_tick(self.session.world)
            self.session.tick()
            self._show_events()
        self.watch.update(self.session.world, seconds, self._paused)
        if not self._paused:
            self._sound_alerts()
        if self._ending.due:
            self.saver.write_replay()
            self._menus.ending(self._ending.text, self._ending.last_words)
            self._ending = Ending()

    def _sound_alerts(self) -> None:
        """The keep's first alarm of a night also slows time, or it could fall before a player can act."""
        sound = self.watch.alerts.take_sound()
        self._shell.sounds.play(sound)
        if sound == "keep_alarm" and self._slowed_on != self.session.world.day:
            self._slowed_on = self.session.world.day
            self.pace.speed = 1

    def _show_events(self) -> None:
        events = self.session.take_events()
        self._hurry.follow(self.session.world, events)
        self.watch.follow(self.session, events)
        self._follow_rules()
        self.viewport.world_view.add_events(events)
        self.dialogue.take(events, self.viewport.controller)
        for name in sounds_of(events):
            self._shell.sounds.play(name)
        if news := self.new_buildings.follow(events, self.session.world.rules):
            self._shell.notices.tell(news)
        for event in events:
            lines = describe_event(event, self.session.world.level)
            if event.what is EventType.ENDED:
                self._ending.text = lines[0].text
                if event.building:
                    self._choose(None)
                    reduced = self._shell.settings.reduced_motion
                    self._ending.show_collapse(event.building, self.viewport.controller, reduced)
                self._ending.last_words = [other.action for other in events if isinstance(other.action, Say)]
            elif lines and not event.report and not isinstance(event.action, Say | Unlock):
                self._shell.notices.tell(*lines)
            if event.what in (EventType.DUSK, EventType.DAWN):
                self._choose(None)
            if event.what is EventType.DAWN:
                self.pace.set_speed(1)
                self.saver.at_dawn()

    def _follow_rules(self) -> None:
        """A boon, or undoing one, changes the kind that is being built."""
        if isinstance(self._choice, BuildingKind):
            self._choose(self.session.world.rules.buildings.get(self._choice.name))

    def _selected(self) -> list[int]:
        self.player.selection.forget_the_gone(self.session.world)
        return self.player.selection.ids

    def draw_world(self, seconds: float) -> None:
        selected = self._selected()
        aim = self._key_aim[1] if self._key_aim else None
        self.preview = self._previews.of(self.viewport.pointer(), self.tool, aim)
        self.viewport.draw_world(
            self.session.world, self.preview, selected, seconds, self.pace.between, self._paused, self._shows_panels
        )
        if self.viewport.world_view.builder.fittings.doors_opened:
            self._shell.sounds.play("doors")

    def draw_panels(self) -> None:
        if not self._shows_panels:
            return
        gui = self._shell.gui
        self._choosing.follow(self.session.world)
        self.watch.report_waits = self._choosing.cards is not None  # together they would hide the town
        if set(self._selected()) - self._inspected:  # its panel needs the report's room
            self.watch.close_report()
        self._inspected = set(self.player.selection.ids)
        top_left, request = draw_play_panels(gui, self._panel_values())
        self.viewport.draw_panels(self.session.world, below=top_left)
        self.watch.draw_alerts()
        captions.draw_cursor(gui, self.preview)
        if gui.has_tip:
            shown = self.preview, self.session.world.terrain, self.view.camera
            gui.keep_visible(ghost_places(*shown), marked_places(*shown))
        self._previews.forget_buttons()
        if request:
            self._act(request)

    def _panel_values(self) -> PlayValues:
        session = self.session
        return PlayValues(
            world=session.world,
            surveyed=self.player.surveyed,
            selected=[] if self._shell.screens.menu else self._selected(),  # a menu may stand where its panel is
            tool=self._choice,
            speed=self.pace.speed,
            paused=self.pace.paused,
            speeches=self.dialogue.waiting,
            dismissed=range(len(session.world.level.hints)) if self._shell.screens.menu else session.dismissed,
            hurry=self._hurry.speed(session.world),
            group=self._group,
            new_buildings=self.new_buildings.names,
            cards=None if self._shell.screens.menu else self._choosing.cards,
            watch=self.watch.panel_values(session.world),
            raid_scroll=self._raid_scroll,
            plan=self.player.plan_to_show,
            consequences=lambda plan: self.player.consequences.of(session.world, plan).lines,
            key_name=self._shell.controls.key_name,
        )
