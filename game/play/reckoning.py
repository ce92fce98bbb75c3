"""What the dawn report shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.content.kinds import Goods, Kind
from game.sim.events import DawnReport


@dataclass(frozen=True)
class Loss:
    kind: Kind
    count: int
    cost: Goods  # to rebuild, retrain or repair them
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reckoning:
    day: int  # that begins
    report: DawnReport
    buildings: Sequence[Loss]
    other_ruins: Sequence[Loss]  # which Rebuild all pays for too
    units: Sequence[Loss]
    damaged: Sequence[Loss]
    homeless: int
    uncounted: int  # lost before a save that kept no note of it
    income_lost: Goods
    loot: Goods

    @property
    def has_losses(self) -> bool:
        return bool(self.buildings or self.units or self.damaged or self.uncounted or self.income_lost)
