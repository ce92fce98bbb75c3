"""What the player's tools share."""

from collections.abc import Callable

from game.base.lines import Line, Tone
from game.content.rules import TICKS_PER_SECOND
from game.play.outlook import Outlook
from game.play.previews.consequences import ConsequencePreview
from game.play.selection import Selection
from game.record.session import Session
from game.scene.art import Art
from game.sim.commands.kinds import Build, Command, Demolish, Rebuild, Repair
from game.sim.commands.plan import Plan
from game.sim.world import World
from game.words.reasons import describe_reason


class Player:
    """The player's side of a game: what is selected, and a way to be told things."""

    def __init__(self, session: Session, art: Art, tell: Callable[[Line], None]) -> None:
        self.session = session
        self.art = art
        self.selection = Selection(session.groups)
        self.outlook = Outlook(session.world)
        self.consequences = ConsequencePreview(art, self.outlook)
        self.tell = tell
        self._plans: dict[type, tuple[object, Plan]] = {}  # the last of each kind of command

    @property
    def world(self) -> World:
        return self.session.world

    @property
    def surveyed(self) -> World:
        """Whose forecast, routes and dangers to show."""
        return self.outlook.surveyed(self.world)

    def plan_to_show(self, command: Command) -> Plan:
        """A dry run, which is kept until the next tick. Those that mend everything are slow, and are kept longer."""
        session, world = self.session, self.world
        mends_all = command in (Rebuild(), Repair())
        time = (
            (session.ticks // TICKS_PER_SECOND, dict(world.damage), dict(world.stock)) if mends_all else session.ticks
        )
        key = command, world.layout, len(session.log.commands), world.phase, time
        if not (mends_all or isinstance(command, Build | Demolish)):
            return session.plan(command)
        if self._plans.get(type(command), (None,))[0] != key:
            self._plans[type(command)] = key, session.plan(command)
        return self._plans[type(command)][1]

    def do(self, command: Command, quietly: bool = False) -> bool:
        plan = self.session.submit(command)
        if plan.refusal and not quietly:
            self.tell(Line(describe_reason(plan.refusal), Tone.BAD))
        elif plan.warning and not quietly:
            self.tell(Line(describe_reason(plan.warning), Tone.WARNING))
        return plan.refusal is None
