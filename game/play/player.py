"""What the player's tools share."""

from collections.abc import Callable

from game.base.lines import Line, Tone
from game.play.previews.consequences import ConsequencePreview
from game.play.selection import Selection
from game.record.session import Session
from game.scene.art import Art
from game.sim.commands.kinds import Command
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

    @property
    def world(self) -> World:
        return self.session.world

    def do(self, command: Command, quietly: bool = False) -> bool:
        plan = self.session.submit(command)
        if plan.refusal and not quietly:
            self.tell(Line(describe_reason(plan.refusal), Tone.BAD))
        elif plan.warning and not quietly:
            self.tell(Line(describe_reason(plan.warning), Tone.WARNING))
        return plan.refusal is None
