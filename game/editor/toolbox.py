"""The choice of tool, and the bars that offer the tools and the commands."""

import math

import pygame

from game.base.lines import Line
from game.editor.guides import border_guides, symmetry_guides
from game.editor.map_entries import MapEntry
from game.editor.part import Part, Request, ShowEntry
from game.editor.resize_panel import ResizePanel
from game.editor.state import EditorState
from game.editor.symmetry import SYMMETRIES
from game.editor.toolbar.eyedropper import EyedropperTool, Sample
from game.editor.toolbar.kit import Kit
from game.editor.toolbar.panel import ShowTab, ToolbarValues, draw_toolbar, pages_of
from game.editor.toolbar.slots import CLEAR, TABS, Choice, Slot, slots_of
from game.editor.toolbar.status import draw_status
from game.editor.toolbar.unused_models import UnusedModels
from game.editor.tools.arranging import ArrangeTool
from game.editor.tools.erasing import EraseTool
from game.editor.tools.options import Number, step_size
from game.editor.tools.strokes import StrokeTool
from game.editor.top_bar import draw_top_bar
from game.scene.preview import Preview
from game.shell.controls import digit_place
from game.terrain import Tile
from game.view.pointer import Pointer

_CLICK_PIXELS = 4  # further than this, Alt and the button turn the view


class Toolbox(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._arrange = state.tool = ArrangeTool(state, lambda thing: state.ask(ShowEntry(thing.table, thing.entry)))
        self._eyedropper = EyedropperTool(state, self._wanted_by_eyedropper, self._take_up)
        self._kit = Kit(state)
        self._resize = ResizePanel(state)
        self._unused = UnusedModels()
        self._choice: Choice | str = "arrange"
        self._tab = ShowTab("Ground")
        self._offered: tuple[object, list[Slot]] = (None, [])
        self._grounds = state.rules.grounds
        self._hovered: Tile | None = None
        self._alt_press: Pointer | None = None

    @property
    def _slots(self) -> list[Slot]:
        state = self._state
        key = self._tab.name, state.revision, state.art
        if key != self._offered[0]:
            landscape = state.art.landscape(state.level.landscape)
            self._offered = key, slots_of(self._tab.name, state.rules, state.art, landscape)
        return self._offered[1]

    @property
    def busy(self) -> bool:
        return self._unused.busy

    def close(self) -> None:
        self._unused.close()

    @property
    def _size(self) -> Number | None:
        tool = self._state.tool
        return tool.brush.size if isinstance(tool, StrokeTool) and tool.shape == "Brush" else None

    def handle(self, event: pygame.Event) -> bool:
        state = self._state
        self._follow_alt_click(event)
        if (place := digit_place(event)) is not None:
            pages = pages_of(state, self._tab, self._slots)
            for slot in pages[self._tab.page % len(pages)][place : place + 1]:
                self._press_slot(slot.choice)
            return True
        if event.type == pygame.KEYDOWN and event.key == pygame.K_TAB and not state.shell.controls.alt:
            names = list(TABS)
            step = -1 if state.shell.controls.shift else 1
            self._show_tab(ShowTab(names[(names.index(self._tab.name) + step) % len(names)]))
            return True
        return False

    def _follow_alt_click(self, event: pygame.Event) -> None:
        """The camera gets the same events, since a drag with Alt turns it."""
        pressed = self._alt_press
        if event.type == pygame.MOUSEBUTTONDOWN:
            wanted = event.button == pygame.BUTTON_LEFT and self._state.shell.controls.alt
            self._alt_press = self._state.viewport.pointer(event.pos) if wanted else None
        elif pressed and event.type == pygame.MOUSEMOTION and math.dist(event.pos, pressed.pixel) > _CLICK_PIXELS:
            self._alt_press = None
        elif pressed and event.type == pygame.MOUSEBUTTONUP:
            self._alt_press = None
            self._eyedropper.press(pressed, double=False)

    def _choose(self, choice: Choice | str, like: MapEntry | None = None) -> None:
        state = self._state
        (state.borrowed_tool or state.tool).cancel()
        state.tool.cancel()
        state.borrowed_tool = None
        self._choice = choice
        if choice != "arrange":
            state.selected = frozenset()
        if isinstance(choice, Choice):
            state.tool = self._kit.tool(choice, like)
        else:
            state.tool = EraseTool(state) if choice == "demolish" else self._arrange

    def _press_slot(self, choice: Choice) -> None:
        kit = self._kit
        if choice.tab == "Colours":
            kit.colour.value = None if choice.key == CLEAR else self._state.art.colour(choice.key) & 0xFFFFFF
        elif choice.tab == "Decorations" and choice.key != CLEAR:
            others = [model for model in kit.models if model != choice.key] if self._state.shell.controls.shift else []
            kit.models = others if others and choice.key in kit.models else [*others, choice.key]
            choice = Choice(choice.tab, kit.models[-1])
        if self._tab.unfolded and not self._state.shell.controls.shift:
            self._turn_to(choice)
        self._choose(choice)

    def _turn_to(self, choice: Choice) -> None:
        """Show the page that has it."""
        self._tab = ShowTab(choice.tab)
        for page, slots in enumerate(pages_of(self._state, self._tab, self._slots)):
            if any(slot.choice == choice for slot in slots):
                self._tab = ShowTab(choice.tab, page)

    def _show_tab(self, tab: ShowTab) -> None:
        if tab.name != self._tab.name and isinstance(self._choice, Choice):  # its slot is no longer shown
            self._choose("arrange")
        self._tab = tab

    def _wanted_by_eyedropper(self) -> str:
        """The Ground tab is the one that is shown at first, so it counts only while a ground is in hand."""
        return "" if self._tab.name == "Ground" and not isinstance(self._choice, Choice) else self._tab.name

    def _take_up(self, sample: Sample) -> None:
        kit, choice = self._kit, sample.choice
        match choice.tab:
            case "Height":
                kit.height.value = sample.number
            case "Colours":
                kit.colour.value = sample.number
            case "Decorations":
                kit.models = [choice.key]
                kit.decorating.value = "Scatter" if isinstance(self._state.tool, StrokeTool) else "Single"
        self._choose(choice, sample.thing)
        self._turn_to(choice)

    def act(self, request: Request) -> bool:
        state = self._state
        match request:
            case _ if self._resize.act(request):
                pass
            case "arrange" | "demolish":
                self._choose(request)
            case "back" if self._tab.unfolded:
                self._tab = ShowTab(self._tab.name)
            case "back":
                self._choose("arrange")
                state.selected = frozenset()
            case "eyedropper":
                state.tool.cancel()
                state.borrowed_tool = None if state.borrowed_tool is self._eyedropper else self._eyedropper
            case "smaller_brush" | "larger_brush":
                if size := self._size:
                    step_size(size, larger=request == "larger_brush")
            case "mirror":
                state.tool.cancel()
                modes = list(SYMMETRIES)
                state.symmetry = modes[(modes.index(state.symmetry) + 1) % len(modes)]
                state.tell(Line(f"Symmetry: {state.symmetry}"))
            case _:
                return False
        return True

    def update(self, seconds: float) -> None:
        """The rules may have changed."""
        choice = self._choice
        grounds, self._grounds = self._grounds, self._state.rules.grounds
        if not isinstance(choice, Choice) or choice.tab in ("Colours", "Decorations"):
            return
        if all(slot.choice != choice for slot in self._slots):
            self._choose("arrange")
        elif grounds != self._grounds:
            self._choose(choice)

    def add_to(self, preview: Preview, pointer: Pointer) -> None:
        state = self._state
        self._hovered = pointer.tile
        preview.marks += symmetry_guides(state.art, state.symmetry, (state.terrain.width, state.terrain.height))
        preview.marks += border_guides(state.art, (state.terrain.width, state.terrain.height), state.middle_tile())
        self._resize.add_to(preview, pointer)

    def _chosen(self) -> list[Choice | str]:
        """The slots and buttons that are lit."""
        choice, kit = self._choice, self._kit
        if self._state.borrowed_tool:
            return ["eyedropper"] if self._state.borrowed_tool is self._eyedropper else []
        if isinstance(choice, Choice) and choice.tab == "Colours":
            names = [name for name, value in self._state.art.palette.items() if value & 0xFFFFFF == kit.colour.value]
            return [Choice("Colours", name) for name in ([CLEAR] if kit.colour.value is None else names)]
        if isinstance(choice, Choice) and choice.tab == "Decorations" and choice.key != CLEAR:
            return [Choice(choice.tab, model) for model in kit.models[-(kit.decorating.value == "Single") :]]
        return [choice]

    def draw_panels(self) -> None:
        state = self._state
        action = draw_top_bar(state)
        draw_status(state, self._hovered)
        decorating = self._kit.decorating.value
        options = self._kit.options(self._choice, state.tool)
        asked = draw_toolbar(
            state,
            ToolbarValues(self._tab, self._slots, self._chosen(), options, self._size, self._unused),
            self._turn_page,
        )
        self._resize.draw_panels()
        if decorating != self._kit.decorating.value:
            self._choose(self._choice)
        match asked or action:
            case Choice() as choice:
                self._press_slot(choice)
            case ShowTab() as tab:
                self._show_tab(tab)
            case str(request) if request:
                state.ask(request)

    def _turn_page(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEWHEEL:
            self._tab = self._tab._replace(page=self._tab.page - event.y)
        return bool(event.type == pygame.MOUSEWHEEL)
