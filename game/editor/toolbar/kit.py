"""Makes the tool for each slot of the toolbar, and keeps their options from one use to the next."""

from game.editor.map_entries import MapEntry
from game.editor.state import EditorState
from game.editor.toolbar.slots import CLEAR, RAID, Choice
from game.editor.tools import land
from game.editor.tools.options import Brush, Colour, Number, OneOf, Option, brush_size
from game.editor.tools.placing import PlaceTool
from game.editor.tools.scattering import ClearTool, ScatterTool
from game.editor.tools.strokes import StrokeTool
from game.terrain import MAX_HEIGHT
from game.view.tool import Tool

_DECORATING = {"Scatter": "Strews them with a brush, each turned and sized anew.", "Single": "One for each click."}


class Kit:
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self.height = Number("Set to", 4, 0, MAX_HEIGHT, "The height that the land gets.")
        self.colour = Colour(None)
        self.decorating = OneOf(_DECORATING, "Scatter")
        self.models: list[str] = []  # of the decorations that are chosen
        self._density = Number("Density", 25, 1, 100, "How many of a hundred tiles get one.", stride=5)
        self._water = ""  # the last that was painted, which rivers are made of
        sizes = {"Ground": 1, "Height": 3, "Colours": 3, "Decorations": 5}
        self._brushes = {tab: Brush(brush_size(size)) for tab, size in sizes.items()}
        brush = self._brushes["Height"]
        self._river = land.RiverTool(state)
        self._height_tools: dict[str, Tool] = {
            "raise": land.LiftTool(state, brush, 1),
            "lower": land.LiftTool(state, brush, -1),
            "set_height": land.SetHeightTool(state, brush, self.height),
            "level": land.FlattenTool(state, brush),
            "smooth": land.SmoothTool(state, brush),
            "cliff": land.CliffTool(state, brush),
            "ramp": land.RampTool(state),
            "river": self._river,
        }

    def tool(self, choice: Choice, like: MapEntry | None = None) -> Tool:
        """What is placed takes after the thing that it is `like`."""
        state = self._state
        grounds = state.rules.grounds
        names = [ground.name for ground in grounds]
        tab, key = choice
        match tab:
            case "Ground":
                self._water = key if grounds[names.index(key)].water else self._water
                return land.GroundTool(state, self._brushes[tab], names.index(key))
            case "Height":
                self._river.water = min(
                    range(len(names)), key=lambda n: (not grounds[n].water, names[n] != self._water)
                )
                return self._height_tools[key]
            case "Colours":
                return land.ColourTool(state, self._brushes[tab], self.colour)
            case "Decorations" if key == CLEAR:
                return ClearTool(state, self._brushes[tab])
            case "Decorations" if self.decorating.value == "Scatter":
                return ScatterTool(state, self._brushes[tab], self._density, self.models)
            case "Units" if key == RAID:
                return PlaceTool(state, "raids", "raid", like=like)
        return PlaceTool(state, tab.lower(), key, like=like)

    def options(self, choice: Choice | str, tool: Tool) -> list[Option]:
        """A brush's size is left out while another shape is chosen."""
        decorates = isinstance(choice, Choice) and choice.tab == "Decorations" and choice.key != CLEAR
        options: list[Option] = [self.decorating] if decorates else []
        if isinstance(tool, StrokeTool):
            options += [each for each in tool.options if tool.shape == "Brush" or each is not tool.brush.size]
        return options
