"""Which overlays are on, and their marks, which are kept until the level or the view changes."""

from collections.abc import Callable
from functools import partial

from game.base.lines import Line, Tone
from game.design.raid_ways import nights_of, what_burns
from game.editor.dock_column import docked_column
from game.editor.overlays.catalogue import BURNING, OVERLAYS, SIGHT
from game.editor.overlays.near import Near, snapped
from game.editor.overlays.panels import ChooseNight, OverlayValues, draw_overlays
from game.editor.overlays.searches import Searches
from game.editor.overlays.sight import Shooter, shooters, sight_from
from game.editor.overlays.triggers import TriggerOutlines
from game.editor.part import Part, Request
from game.editor.state import EditorState
from game.scene.preview import Preview
from game.ui.inputs.scrolling import Scroll
from game.view.pointer import Pointer

_ACTION = "overlays"


class Overlays(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._shown: set[str] = set()
        self._night: int | None = None
        self._nights: tuple[object, list[int]] = None, []  # by revision
        self._shooter = ""
        self._searches = Searches(state)
        self._triggers = TriggerOutlines()
        self._painted: dict[str, tuple[object, object, Preview]] = {}
        self._scroll = Scroll()

    def act(self, request: Request) -> bool:
        state = self._state
        if request == _ACTION or (request == "back" and state.docked == _ACTION):
            state.docked = "" if state.docked == _ACTION else _ACTION
        elif isinstance(request, str) and request in OVERLAYS:
            self._shown ^= {request}
        else:
            return False
        return True

    def update(self, seconds: float) -> None:
        if searches := list(filter(None, (OVERLAYS[name].search for name in self._shown))):
            self._searches.follow(searches, self._chosen_night())

    def add_to(self, preview: Preview, pointer: Pointer) -> None:
        state = self._state
        art, middle = state.art, snapped(state.middle_tile())
        parts = [self._triggers.of(art, state.level, middle)]
        for name, (_, paint, search) in OVERLAYS.items():
            if name in self._shown and paint:
                found = self._searches.found(search)
                parts.append(self._kept(name, middle, found, partial(paint, Near(art, state.world, middle), found)))
        tile = pointer.tile if SIGHT in self._shown else None
        if tile and state.terrain.contains(tile) and (kind := self._chosen_shooter()):
            parts.append(self._kept(SIGHT, tile, kind, partial(sight_from, art, state.world.layout, kind, tile)))
        for part in parts:
            preview.add(part)

    def _kept(self, name: str, place: object, subject: object, paint: Callable[[], Preview]) -> Preview:
        key = self._state.art, self._state.revision, place
        kept = self._painted.get(name)
        if kept is None or kept[0] != key or kept[1] is not subject:
            kept = self._painted[name] = key, subject, paint()
        return kept[2]

    def _chosen_shooter(self) -> Shooter | None:
        kinds = shooters(self._state.rules)
        return next((kind for kind in kinds if kind.name == self._shooter), kinds[0] if kinds else None)

    def _all_nights(self) -> list[int]:
        if self._nights[0] is not self._state.revision:
            self._nights = self._state.revision, nights_of(self._state.level)
        return self._nights[1]

    def _chosen_night(self) -> int | None:
        """All, once the chosen one has no raid left."""
        return self._night if self._night is not None and self._night in self._all_nights() else None

    def draw_panels(self) -> None:
        state = self._state
        if state.docked != _ACTION:
            return
        values = OverlayValues(
            self._shown,
            self._notes(),
            self._chosen_shooter(),
            shooters(state.rules),
            self._chosen_night(),
            self._all_nights(),
        )
        with docked_column(state.shell.gui, "Overlays", self._scroll) as column:
            asked = draw_overlays(column, values)
        if isinstance(asked, ChooseNight):
            self._night = asked.night
        elif isinstance(asked, Shooter):
            self._shooter = asked.name
            self._shown.add(SIGHT)
        elif asked or column.closed:
            self.act(asked or _ACTION)

    def _notes(self) -> dict[str, Line]:
        notes = {}
        burning = self._searches.found(what_burns)
        if BURNING in self._shown and burning and not burning.has_torches:
            notes[BURNING] = Line("Nothing burns: none of these raiders brings a torch.", Tone.GOLD)
        if not shooters(self._state.rules):
            notes[SIGHT] = Line("Nothing in these rules shoots.", Tone.QUIET)
        awaited = (name for name in self._shown if self._searches.is_awaited(OVERLAYS[name].search))
        return notes | dict.fromkeys(awaited, Line("Searching the map…", Tone.GOLD))
