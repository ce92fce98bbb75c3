"""A newcomer who does only what the first level's hints say, carelessly, and nothing at all by night."""

import math
import random

import pytest

from game.api import Game
from game.record.opening import locate
from game.sim.systems.hints import current_hint
from game.sim.world import NIGHT, PLAYING, WON
from tests.support.window import RIGHT
from tests.support.worlds import block

LEVEL = "lantern-hill"
# Where the hints point.
TOP_OF_THE_RAMP = (19, 18)
ACROSS_THE_RAMP = (20, 15), (20, 21)
STREET = (14, 17), (14, 22)
BY_THE_RAMP = [*block(20, 12, 5, 3), *block(19, 22, 4, 2)]
TOWN = block(9, 12, 10, 11)
HILL = block(2, 4, 17, 18)


class Newcomer:
    def __init__(self, window, seed):
        self.window = window
        self.dice = random.Random(seed)
        self.read = []

    def waste_a_quarter(self, before):
        stock = self.window.world.stock
        for name in stock:
            stock[name] -= math.ceil(max(stock[name] - before.get(name, 0), 0) / 4)

    def pixel(self, tile):
        self.window.screen.viewport.controller.glide_to(tile, 0)
        self.window.wait(1)
        return self.window.pixel(tile)

    def choose(self, kind):
        title = self.window.world.rules.buildings[kind].title
        self.window.press_button(title)

    def spot_for(self, kind):
        """Any that looks all right: for a workplace, one with two thirds of the best number."""
        game = Game(self.window.screen.session.fork())
        gathers = self.window.world.rules.buildings[kind].gathers
        tiles = HILL if gathers else BY_THE_RAMP if kind == "tower" else TOWN
        clear = [
            tile
            for tile in tiles
            if not ((15 < tile[0] < 20 and 15 < tile[1] < 20) or (tile[0] in (13, 14) and tile[1] > 15))
        ]
        spots = [tile for tile in clear if game.build(kind, tile, dry_run=True)]
        assert spots, f"day {self.window.world.day} asks for a {kind} that can't be paid for"
        if gathers:
            spots = self.dice.sample(spots, min(len(spots), 40))
            yields = [sum(game.preview(kind, tile)["yields"].values()) for tile in spots]
            spots = [tile for tile, amount in zip(spots, yields, strict=True) if amount >= max(yields) * 2 / 3]
        return self.dice.choice(spots)

    def follow(self, hint):
        window = self.window
        if hint.until.kind == "moved":
            window.click(self.pixel(TOP_OF_THE_RAMP), RIGHT)
            window.click(self.pixel(TOP_OF_THE_RAMP), RIGHT)
            window.wait(2)
            return
        kind = hint.until.who.word
        ends = {"wall": ACROSS_THE_RAMP, "road": STREET, "gate": [(20, 18)]}.get(kind) or [self.spot_for(kind)]
        self.choose(kind)
        self.pixel(ends[0])
        window.drag(*map(window.pixel, ends))

    def use_the_day(self):
        for _ in range(30):
            world = self.window.world
            hint = world.level.hints[current_hint(world)]
            self.read.append(hint.text)
            if "Repair all" in hint.text:
                self.window.press_button("Repair all")
            elif hint.until:
                self.follow(hint)
            else:
                assert "End the day" in hint.text
                return
        pytest.fail(f"it is stuck at: {hint.text}")

    def sit_out_the_night(self):
        window = self.window
        while window.world.phase != NIGHT:  # the first press may only recall the boons
            window.key("n")
        while window.world.phase == NIGHT and window.world.outcome == PLAYING:
            for _ in range(40):
                window.screen.session.tick()
            window.frames()


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2))
def test_following_the_hints_wins_with_half_the_keep_and_a_quarter_of_all_goods_wasted(window, seed):
    window.resize((1280, 720))
    window.navigator.open(locate(LEVEL))
    window.frames()
    window.key("return")
    player = Newcomer(window, seed)
    before, least = {}, 1
    while window.world.outcome == PLAYING:
        if window.world.offer:
            window.hover((5, 400))
            window.press_button(window.world.rules.boons[window.world.offer[0]].title)
        player.waste_a_quarter(before)
        player.use_the_day()
        before = dict(window.world.stock)
        player.sit_out_the_night()
        keep = window.world.layout.heart
        least = min(least, window.world.health_of(keep) / keep.kind.health if keep else 0)
    assert window.world.outcome == WON and least >= 0.5
    assert any("camera" in text for text in player.read)
