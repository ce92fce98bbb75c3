"""What the player's tools share."""

from collections.abc import Callable

from game.base.lines import Line, Tone
from game.content.rules import TICKS_PER_SECOND
from game.play.previews.consequences import ConsequencePreview
from game.play.selection import Selection
from game.record.session import Session
from game.scene.art import Art
from game.sim.commands.kinds import Command, Rebuild
from game.sim.commands.plan import Plan
from game.sim.world import World
from game.words.reasons import describe_reason


class Player:
    """The player's side of a game: what is selected, and a way to be told things."""

    def __init__(self, session: Session, art: Art, tell: Callable[[Line], None]) -> None:
        self.session = session
        self.art = art
        self.selection = Selection(session.groups)
        self.consequences = ConsequencePreview(art)
        self.tell = tell
        self._rebuilding: tuple[object, Plan] = None, Plan()

    @property
    def world(self) -> World:
        return self.session.world

    def plan_to_show(self, command: Command) -> Plan:
        """A dry run. That of rebuilding every ruin is too slow for each frame, and is kept for up to a second."""
        session = self.session
        if command != Rebuild():
            return session.plan(command)
        key = self.world.layout, len(session.log.commands), self.world.phase, session.ticks // TICKS_PER_SECOND
        if key != self._rebuilding[0]:
            self._rebuilding = key, session.plan(command)
        return self._rebuilding[1]

    def do(self, command: Command, quietly: bool = False) -> bool:
        plan = self.session.submit(command)
        if plan.refusal and not quietly:
            self.tell(Line(describe_reason(plan.refusal), Tone.BAD))
        elif plan.warning and not quietly:
            self.tell(Line(describe_reason(plan.warning), Tone.WARNING))
        return plan.refusal is None
