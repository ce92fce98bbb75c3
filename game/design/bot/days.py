"""The order of the bot's day."""

from collections.abc import Hashable

from game.design.bot.accounts import days_to_spare
from game.design.bot.aims import aims
from game.design.bot.army import Army
from game.design.bot.catalogue import Catalogue
from game.design.bot.choices import choose_boon, equip
from game.design.bot.defence import Defence
from game.design.bot.errands import errands
from game.design.bot.night import hold_the_night
from game.design.bot.script_player import ScriptPlayer
from game.design.bot.shopping import Shopper, unused_kinds
from game.design.bot.siting import TownPlan, plan_town
from game.design.bot.strength import army_strength, guard_strength, strength
from game.design.bot.styles import Strategy
from game.design.bot.town import MOST_ACTS, Town
from game.scene.framing import home_tile
from game.sim.systems.conditions import progress
from game.sim.world import NIGHT, PLAYING, World

_MOST_PLANS = 12  # in a day; each trigger that fires is cause for a new one
_CAPITAL_FIRST = 1.3  # on the margin, for what comes before the next night's defence
_TOMORROW = 0.8  # on the caution
_MUSTER_DAYS = 3  # before a goal falls due; until then the town grows instead
_ODDS = 0.8  # the strength wanted for an expedition, against that of the guards


class Days:
    """For one game."""

    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy
        self._list = strategy.lists[0] if strategy.lists else None
        self._shopper = Shopper(self._list) if self._list else None
        self._plans: dict[Hashable, TownPlan] = {}

    def play(self, player: ScriptPlayer, caution: float) -> bool:
        """A day and its night. Returns whether anything was spent that more caution would have put into defence."""
        world = player.world
        grew = False
        for _ in range(_MOST_PLANS):
            fired = world.fired
            if world.phase != NIGHT and world.outcome == PLAYING:
                grew |= self.use_the_day(player, caution)
            if world.fired == fired:
                break
        if world.outcome == PLAYING:
            ring = self._plan(world, self._catalogue(player)).ring
            hold_the_night(player, ring, self._list.leash if self._list else None)
        return grew

    def _catalogue(self, player: ScriptPlayer) -> Catalogue:
        return Catalogue(player.world, player.banned | (unused_kinds(player.world) if self._list else frozenset()))

    def _plan(self, world: World, catalogue: Catalogue) -> TownPlan:
        """It stands until there is a new way into the town, or something new to build."""
        bridges = frozenset(b.at for b in world.buildings.values() if b.kind.stands_on == "water")
        key = world.ground_changes, bridges, world.unlocked
        if key not in self._plans:
            self._plans[key] = plan_town(world, catalogue, self._strategy)
        return self._plans[key]

    def use_the_day(self, player: ScriptPlayer, caution: float) -> bool:
        world = player.world
        equip(player, self._list.abilities if self._list else None)
        choose_boon(player)
        catalogue = self._catalogue(player)
        town = Town(player, catalogue, self._plan(world, catalogue), self._strategy)
        ahead = errands(world)
        odds = {errand.place: guard_strength(world, errand.place) * _ODDS for errand in ahead}
        for errand in ahead:
            if army_strength(world) >= odds[errand.place]:  # before the town spends the price of a bridge
                town.open_way([home_tile(world)], errand.place)
        town.mend(defences=True)
        town.mend(defences=False)
        town.feed()
        grew = False
        defence = None
        if self._shopper:
            self._shopper.spend(town)
        else:
            defence = Defence(town)
            defence.close_ways(caution)
            defence.regroup()
            defence.buy(caution)
            grew = bool(town.accounts.days) and defence.strain() * caution <= 1
            town.grow(self._strategy.margin * _CAPITAL_FIRST, only_capital=True)
            town.feed(recruits=True)
            defence.buy(caution * _TOMORROW, nights=2)
            town.pursue_goals()
            town.grow(self._strategy.margin)
        if days_to_spare(world) <= _MUSTER_DAYS:
            _raise_army(town, min(odds.values(), default=0))
        if defence:
            defence.buy(None)
        army = Army(player)
        for errand in ahead:
            ready = army_strength(world) >= odds[errand.place]
            if ready and town.open_way([home_tile(world)], errand.place) is not False:
                army.run(errand)
        timed = (aim for aim in aims(world) if aim.kind == "time" and (not aim.subject or aim.subject in world.timers))
        if ticks := min((aim.amount - progress(world, aim) for aim in timed), default=0):
            army.stand_by(ticks)
        if defence and world.phase != NIGHT and world.outcome == PLAYING:
            (Defence(town).regroup if ahead else defence.post_recruits)()
        return grew


def _raise_army(town: Town, wanted: float) -> None:
    """`wanted` is the strength on foot that an expedition needs."""
    recruits = sorted(town.catalogue.recruits, key=lambda k: -strength(k.weapon, k.health) / (sum(k.cost.values()) + 5))
    for _ in range(MOST_ACTS):
        if army_strength(town.world) >= wanted or not any(map(town.train, recruits)):
            return
