"""The campaign's menu, which fills the window."""

import math
from functools import cache, partial
from pathlib import Path

import pygame

from game.base.lines import Line, Tone
from game.base.problems import InputError
from game.content.looks import Look
from game.content.packs.finding import pack_or_its_base
from game.content.packs.manifest import DEFAULT_BASE
from game.content.packs.pack import Pack, built_in_pack
from game.content.rules import Rules
from game.menus.campaign import panels
from game.menus.campaign.country import paint_country
from game.menus.campaign.places import MOST_ISLETS, MOST_ON_THE_ROAD, SIZE, Place, islet_spots, read_place, road_stops
from game.menus.difficulty import choose_difficulty, describe_difficulty
from game.scene.icons import IconRenderer
from game.scene.pack_art import art_for
from game.shell.campaign import Campaign
from game.shell.cards.levels import described, level_picture
from game.shell.records import DIFFICULTIES, LevelRecord
from game.shell.screen import Navigator
from game.shell.shell import Shell
from game.shell.waiting import wait_for
from game.ui import theme
from game.ui.gui import Gui, button_row
from game.ui.menu import Choice, Menu
from game.ui.menu_focus import Stop
from game.ui.menu_frames import Frame, draw_heading
from game.ui.pictures import ask_for_another_frame

_SIDE = 300
_TRACK = 72
_ICON = 120  # pixels, before it is shrunk
_FINEST = 2.0  # pixels to a unit of the map, as it is painted
_ENDLESS = "Raids that grow until the keep falls, on land made from a seed that you can share."


def campaign_menu(shell: Shell, navigator: Navigator, pack: Pack | None = None) -> Menu:
    """By default of the pack that is being played, if that has a campaign."""
    pack = pack or pack_or_its_base(shell.art.rules.origin)
    pack = pack if pack.campaign else built_in_pack(DEFAULT_BASE)
    try:
        return _CampaignMap(shell, navigator, pack, pack.rules).menu
    except InputError as error:
        return Menu(
            "Campaign", [Line(str(error.problems[0]), Tone.WARNING)], footer=[shell.screens.closing()], width=620
        )


class _MapMenu(Menu):
    playing: Choice | None = None

    @property
    def default(self) -> Choice | None:
        return self.playing


class _CampaignMap(Frame):
    """As its menu's frame it draws everything, and gives the menu's keyboard its stops."""

    hides_panels = True

    def __init__(self, shell: Shell, navigator: Navigator, pack: Pack, rules: Rules) -> None:
        self.menu = _MapMenu("Campaign", frame=self)
        self._shell = shell
        self._navigator = navigator
        self._campaign = Campaign(pack, shell.settings)
        self._rules = rules
        shown = shell.art.rules
        in_use = (shown.origin, shown.looks) == (rules.origin, rules.looks)
        self._art = shell.graphics.art if in_use else wait_for(partial(art_for, rules)).art
        self._icon = cache(self._draw_icon)
        self._leader = next((kind.look for kind in rules.unit_kinds if kind.leader), Look("goal_flag"))
        self._asked: Choice | None = None
        campaign = self._campaign
        self._track = panels.Track(
            campaign.stars, campaign.most_stars, campaign.unlocks(rules), campaign.next_unlock(rules)
        )
        levels = len(pack.campaign)
        self._parts = -(-levels // MOST_ON_THE_ROAD)  # a long campaign has a map for each
        self._part_length = -(-levels // self._parts)
        upcoming = self._campaign.upcoming
        self._show_part(pack.campaign.index(upcoming) // self._part_length if upcoming else self._parts - 1)

    def _show_part(self, part: int) -> None:
        campaign, pack = self._campaign, self._campaign.pack
        self._part = part
        first = part * self._part_length
        road = pack.campaign[first : first + self._part_length]
        has_endless = pack.id == DEFAULT_BASE
        others = pack.levels[len(pack.campaign) :][: MOST_ISLETS - has_endless]
        self._places = wait_for(lambda: [read_place(path) for path in (*road, *others)])
        self._progress = [self._on_the_road(number) for number in range(first, first + len(road))]
        self._progress += [panels.Progress(record=campaign.record_of(path)) for path in others]
        if has_endless:
            camps = [kind.look for kind in self._rules.buildings.values() if kind.enemy]
            self._places.append(Place("Endless", _ENDLESS, None, landscape="marsh", buildings=tuple(camps[:1])))
            best = max((run.score for run in self._shell.settings.records.endless), default=None)
            self._progress.append(panels.Progress(record=LevelRecord(score=best)))
        self._road = len(road)
        self._spots = [*road_stops(len(road)), *islet_spots(len(self._places) - len(road))]
        self._chosen = road.index(campaign.upcoming) if campaign.upcoming in road else len(road) - 1
        self._painted: pygame.Surface | None = None
        self._fitted: pygame.Surface | None = None

    def _on_the_road(self, number: int) -> panels.Progress:
        campaign = self._campaign
        path = campaign.pack.campaign[number]
        shut_by = "" if campaign.is_open(number) else _name_of(campaign.pack.campaign[number - 1])
        return panels.Progress(campaign.stars_of(path), campaign.record_of(path), shut_by, path == campaign.upcoming)

    def position(self, gui: Gui, place: pygame.Rect, modal: bool) -> pygame.Rect:
        return gui.area.copy()

    def veil(self, gui: Gui) -> None:
        """The map's sea covers everything."""

    def draw(self, gui: Gui, place: pygame.Rect, header: pygame.Rect, title: str) -> None:
        self._asked = None
        side = pygame.Rect(0, 0, min(gui.px(_SIDE), gui.inside.width // 2), gui.inside.height)
        side.topright = gui.inside.topright
        track = pygame.Rect(gui.inside.left, 0, side.left - gui.inside.left - gui.px(8), gui.px(_TRACK))
        track.bottom = gui.inside.bottom
        room = pygame.Rect(0, gui.px(14), side.left, max(track.top - gui.px(14), 1))
        pointed_at = self._draw_map(gui, pygame.Rect((0, 0), SIZE).fit(room))
        self._draw_side(gui, gui.panel(side).inflate(-gui.px(8), -gui.px(8)), pointed_at)
        panels.draw_track(gui, track, self._track, self._icon)
        self._draw_top(gui, pygame.Rect(track.left, gui.inside.top, track.width, gui.px(34)))
        if self._asked:
            self._asked.action()

    def _offer(self, stop: Stop, choice: Choice, place: pygame.Rect, clicked: bool) -> None:
        self.menu.focus.stops[stop] = choice, place
        self._asked = choice if clicked else self._asked

    def _draw_map(self, gui: Gui, place: pygame.Rect) -> int | None:
        """Returns the place that the mouse is on."""
        unit = place.width / SIZE[0]
        picture = self._picture((max(place.width, 1), max(place.height, 1)))
        gui.surface.fill(picture.get_at((0, 0)))
        gui.surface.blit(picture, place)
        focused = self.menu.focus.at
        if focused and focused[0] == "places" and focused[1] < len(self._places):
            self._chosen = focused[1]
        pointed_at = None
        for number, (x, y) in enumerate(self._spots):
            spot = place.left + round(x * unit), place.top + round((y + 14) * unit)
            name, progress = self._places[number].name, self._progress[number]
            area = pygame.Rect(spot[0] - 66 * unit, spot[1] - 80 * unit, 132 * unit, 80 * unit + gui.px(52))
            if gui.button(name, area, skins=None):
                self._chosen = number
            pointed_at = number if gui.is_hovered(area) else pointed_at
            self._offer(("places", number), Choice(name, partial(self._play, number)), area, clicked=False)
            panels.draw_name(gui, name, progress, spot, lit=number in (self._chosen, pointed_at))
            if progress.is_next:
                panels.draw_marker(gui, self._icon(self._leader), (spot[0], round(spot[1] - 74 * unit)))
        return pointed_at

    def _picture(self, size: tuple[int, int]) -> pygame.Surface:
        """It is painted again only when the window has grown by a good deal."""
        unit = min(math.ceil(size[0] / SIZE[0] * 2) / 2 or 1, _FINEST)
        if self._painted is None or self._painted.width < round(SIZE[0] * unit):
            self._painted = paint_country(self._art, self._rules, self._places, self._spots, self._road, unit)
            self._fitted = None
        if self._fitted is None or self._fitted.size != size:
            self._fitted = pygame.transform.smoothscale(self._painted, size)
        return self._fitted

    def _draw_side(self, gui: Gui, room: pygame.Rect, pointed_at: int | None) -> None:
        number = self._chosen if pointed_at is None else pointed_at
        place, progress = self._places[number], self._progress[number]
        button = pygame.Rect(room.left, 0, room.width, gui.px(44)).move_to(bottom=room.bottom)
        row = pygame.Rect(room.left, 0, room.width, gui.px(32)).move_to(bottom=button.top - gui.px(10))
        label = gui.write("Difficulty", theme.BRASS, bold=True, bottomleft=row.move(0, -gui.px(4)).topleft)
        chosen = self._shell.settings.difficulty
        gui.write(describe_difficulty(chosen), Tone.QUIET, 12, midright=(row.right, label.centery))
        for name, cell in zip(DIFFICULTIES, button_row(gui, row, len(DIFFICULTIES)), strict=True):
            choice = Choice(name.title(), partial(choose_difficulty, self._shell, name))
            self._offer((name, 0), choice, cell, gui.button(choice.name, cell, selected=name == chosen))
        self.menu.playing = play = Choice("Play", partial(self._play, self._chosen), primary=True)
        if progress.shut_by:
            gui.button("Shut", button, f"Win {progress.shut_by} first", enabled=False)
        else:
            self._offer(("play", 0), play, button, gui.button(play.name, button, primary=True))
        picture = level_picture(self._shell.background, place.path) if place.path else None
        if picture and picture.pending:
            picture.work_on()
            ask_for_another_frame()
        details = pygame.Rect(room.topleft, (room.width, max(label.top - room.top, 0)))
        panels.draw_details(gui, details, place, progress, picture)

    def _draw_top(self, gui: Gui, row: pygame.Rect) -> None:
        choices = [self._shell.screens.closing()]
        if self._part > 0:
            choices.append(Choice("Earlier levels", partial(self._show_part, self._part - 1)))
        if self._part + 1 < self._parts:
            choices.append(Choice("Later levels", partial(self._show_part, self._part + 1)))
        for number, choice in enumerate(choices):
            cell = gui.rect(120, 34, topright=(row.right - (len(choices) - 1 - number) * gui.px(124), row.top))
            cell = cell if number else gui.rect(84, 34, topleft=row.topleft)
            self._offer(("top", number), choice, cell, gui.button(choice.name, cell))
        draw_heading(gui, self._campaign.pack.name, row.inflate(-min(gui.px(500), row.width // 2), 0), 26)

    def _play(self, number: int) -> None:
        path = self._places[number].path
        if path is None:
            self._navigator.show_menu("endless")
        elif not self._progress[number].shut_by:
            self._navigator.open(path)

    def _draw_icon(self, look: Look) -> pygame.Surface:
        """The interface's own icons are of the pack that is being played, which may be another."""
        return pygame.image.frombytes(IconRenderer(self._art).draw(look, _ICON).tobytes(), (_ICON, _ICON), "RGBA")


def _name_of(path: Path) -> str:
    try:
        return described(path).name
    except InputError:
        return path.stem
