"""Reading the [buildings] and [units] of the rules."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from game.content.arms_file import read_abilities, read_ability, read_torch, read_weapon
from game.content.kinds import MOVES, BuildingKind, Gathering, NeighbourRule, Rent, UnitKind
from game.content.looks import Look, Use
from game.content.rule_values import read_colour_name, read_label, read_length, read_names, read_speed
from game.content.toml.table import LARGEST, Table
from game.terrain import MAX_HEIGHT, Tile

_LARGEST_FOOTPRINT = 8
_USUAL_EYE = 6


@dataclass(frozen=True)
class KindReader:
    """It holds the names that a kind may refer to."""

    resources: Collection[str]
    grounds: Sequence[str]
    buildings: Collection[str]
    units: Collection[str]

    def building(self, name: str, table: Table) -> BuildingKind:
        size = table.tile("size", (1, 1)) or (1, 1)
        if not all(1 <= side <= _LARGEST_FOOTPRINT for side in size):
            table.report("size", f"each side of a building must be 1 to {_LARGEST_FOOTPRINT} tiles.")
            size = (1, 1)
        passes = table.choice("passes", ("nobody", "friends", "all"), "nobody")
        stands_on = table.choice("stands_on", ("level", "slope", "water"), "level")
        dragged = table.flag("dragged")
        stand_in = Look("tower" if "weapon" in table else "house", scale=min(size), use=Use("building"))
        if passes == "all":
            stand_in = Look("road", use=Use("way", on="slope"))
        walkway = table.integer("walkway", 0, high=MAX_HEIGHT)
        shared = self._shared(name, table, stand_in, Use(_role(size, passes, dragged), size, stands_on, walkway))
        kind = BuildingKind(
            **shared,
            size=size,
            stands_on=stands_on,
            passes=passes,
            pace=table.integer("pace_percent", 100, low=25, high=250),
            dragged=dragged,
            buildable=table.flag("buildable", True),
            replaces=table.choices("replaces", self.buildings),
            heart=table.flag("heart"),
            beds=table.integer("beds", 0, high=100),
            workers=table.integer("workers", 0, high=100),
            yields=table.counts("yields", self.resources),
            gathers=self._gathering(table.table("gathers")) if "gathers" in table else None,
            trains=table.choices("trains", self.units),
            loot=table.counts("loot", self.resources),
            territory=table.integer("territory", 0, high=32),
            upkeep=table.counts("upkeep", self.resources),
            grounds=table.choices("grounds", self.grounds),
            crew=table.integer("crew", 0, high=100),
            eye=table.integer("eye", _USUAL_EYE if _needs_sight(shared) else 0, high=MAX_HEIGHT),
            cover=table.integer("cover", 0, high=MAX_HEIGHT),
            walkway=walkway,
            burns=table.flag("burns"),
            rent=self._rent(table.table("rent"), shared["look"]) if "rent" in table else None,
            rally=table.flag("rally"),
            crosses_with=table.choice("crosses_with", self.buildings, ""),
            upgrade_of=table.choice("upgrade_of", self.buildings, ""),
            group=read_label(table, "group", ""),
        )
        if kind.dragged and kind.size != (1, 1):
            table.advise("size", "a dragged building must have size = [1, 1].")
        if kind.heart and kind.passes == "all":
            table.advise("passes", 'raiders must break the heart of the town, so it can\'t have passes = "all".')
        table.finish()
        return kind

    def unit(self, name: str, table: Table) -> UnitKind:
        friend = "guard" if "weapon" in table else "villager"
        use = Use("unit")
        shared = self._shared(name, table, Look("raider" if table.raw("enemy", False) else friend, use=use), use)
        if shared["weapon"] and shared["weapon"].arrows:
            shared["look"] = replace(shared["look"], use=Use("shooter"))
        kind = UnitKind(
            **shared,
            speed=read_speed(table, "speed", 6),
            sight=read_length(table, "sight", 0),
            armour=table.integer("armour", 0),
            ability=read_ability(table.table("ability")) if "ability" in table else None,
            leader=table.flag("leader"),
            worker=table.flag("worker"),
            prefers=table.choices("prefers", self.buildings),
            moves=table.choice("moves", MOVES, MOVES[0]) or MOVES[0],
            torch=read_torch(table.table("torch")) if "torch" in table else None,
            abilities=read_abilities(table.table("abilities")),
            answer=read_label(table, "answer", ""),
            boss=table.flag("boss"),
        )
        if kind.enemy and (kind.worker or kind.leader):
            table.report("enemy", "an enemy can't be one of the town's workers or leaders.")
        if kind.enemy and kind.weapon is None:
            table.report("enemy", "an enemy needs a weapon, such as weapon = { damage = 5, range = 1, reload = 1 }.")
        table.finish()
        return kind

    def _shared(self, name: str, table: Table, stand_in: Look, use: Use) -> dict[str, Any]:
        """The fields of `Kind`."""
        label = read_label(table, "label", name.replace("_", " "))
        scale = table.number("scale", 1, low=0.2, high=8)
        return {
            "name": name,
            "label": label,
            "plural": read_label(table, "plural", f"{label}s"),
            "about": table.text("about", ""),
            "look": Look(table.text("model", name).lower(), read_colour_name(table, "tint"), scale, stand_in, use),
            "cost": table.counts("cost", self.resources),
            "health": table.integer("health", low=1),
            "weapon": read_weapon(table.table("weapon")) if "weapon" in table else None,
            "enemy": table.flag("enemy"),
        }

    def _gathering(self, table: Table) -> Gathering:
        ground = table.choice("ground", self.grounds, "")
        gathering = Gathering(
            resource=table.choice("resource", self.resources),
            ground=self.grounds.index(ground) if ground else -1,
            reach=table.integer("reach", low=1, high=16),
            per_tile=round(table.number("per_tile", high=1000) * 100),
            open_level=table.flag("open_level"),
            within_steps=table.integer("within_steps", MAX_HEIGHT, high=MAX_HEIGHT),
        )
        table.finish()
        return gathering

    def _rent(self, table: Table, look: Look) -> Rent:
        near = table.table("neighbours")
        stages = table.table("stages")
        neighbours = tuple(_neighbour(name, near.table(name)) for name in self.buildings if name in near)
        looks = [
            (stages.integer(model), replace(look, model=model, stand_in=look)) for model in read_names(stages, most=8)
        ]
        rent = Rent(
            resource=table.choice("resource", self.resources),
            amount=table.integer("amount", 0),
            neighbours=tuple(rule for rule in neighbours if rule.amount or rule.joined),
            stages=tuple(sorted(looks, key=lambda stage: stage[0])),
        )
        near.finish()
        table.finish()
        return rent


def _role(size: Tile, passes: str, dragged: bool) -> str:
    if size != (1, 1):
        return "building"
    if passes == "nobody":
        return "wall" if dragged else "building"
    return "way" if passes == "all" else "gate"


def _needs_sight(shared: dict[str, Any]) -> bool:
    return bool(shared["weapon"] and shared["weapon"].needs_sight)


def _neighbour(kind: str, table: Table) -> NeighbourRule:
    rule = NeighbourRule(
        kind=kind,
        reach=table.integer("reach", high=16),
        amount=table.integer("amount", low=-LARGEST),
        joined=table.integer("joined", 0),
    )
    table.finish()
    return rule
