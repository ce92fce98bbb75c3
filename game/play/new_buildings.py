"""The buildings that triggers have just unlocked."""

from collections.abc import Iterable

from game.base.lines import Line, Tone
from game.content.rules import Rules
from game.content.scenario.triggers import Unlock
from game.sim.events import Event, EventType


class NewBuildings:
    """Each is new until it is first chosen, or the day ends."""

    def __init__(self) -> None:
        self.names: set[str] = set()

    def follow(self, events: Iterable[Event], rules: Rules) -> Line | None:
        """Returns one message for all that these events unlock."""
        titles = {}
        for event in events:
            if event.what is EventType.DUSK:
                self.names.clear()
            elif isinstance(event.action, Unlock):
                self.names.add(name := event.action.building)
                titles[name] = rules.buildings[name].title
        if not titles:
            return None
        return Line(f"New building{'s' * (len(titles) > 1)}: {', '.join(titles.values())}", Tone.GOOD)
