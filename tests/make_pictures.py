"""Makes the manual's pictures by playing the game: `python -m tests.make_pictures`."""

import os
import tempfile
from pathlib import Path

from PIL import Image

from game.app.first_title import PICTURE
from game.base.folders import data_folder
from game.content.packs.library import shipped_levels
from game.design.lands import generate_land
from game.design.script import names_in, read_script
from game.design.script_runner import run_script
from game.editor.open_level import OpenLevel
from game.geometry.view import View
from game.menus.title_scene import TitleScreen
from game.record.opening import open_game
from game.record.session import Session
from game.scene.pack_art import load_art
from tests.support.outside import ROOT
from tests.support.window import RIGHT, Window


def save(window, name):
    window.frames(2)
    Image.fromarray(window.picture()).save(ROOT / "docs" / "pictures" / f"{name}.png", optimize=True)


def evening_before(name, night):
    session = Session(open_game(shipped_levels()[name]))
    steps = read_script(ROOT / "tests" / "wins" / f"{name}.txt", session.world.rules, names_in(session.world.level))
    dusks = [index for index, step in enumerate(steps) if step.verb == "end-day"]
    run_script(session, steps[: dusks[night - 1]])
    return session


def editor(window):
    path = Path(os.environ["TILEHOLD_HOME"], "pass.toml")
    path.write_text(generate_land("pass", (48, 48), 7, "meadow"))
    window.navigator.edit(OpenLevel.open(path), View((32, 0, 23), window.size, zoom=21))
    window.frames()
    for button in ("Raids", "Raid 4", "Height", "Cliff"):
        window.press_button(button)
    window.hover((330, 440))
    window.wait(1)
    save(window, "editor")


def film(window):
    """Dusk and a raid, as the README's animation."""
    window.play(evening_before("crown-hill", 8), look_at=(44, 27), zoom=52, perspective=True, pitch=36).key("n")
    frames = []
    for number in range(64):
        if number == 12:
            window.screen.pace.set_speed(4)
            window.wait(3)
            window.screen.pace.set_speed(2)
        window.screen.viewport.controller.orbit(-1.2, 0)
        window.frames(1, 0.125)
        frames.append(Image.fromarray(window.picture()).resize((640, 360), Image.Resampling.LANCZOS))
    frames[0].save(
        ROOT / "docs" / "pictures" / "night.webp", save_all=True, append_images=frames[1:], duration=125, quality=70
    )


def title(window):
    """What a first start shows until the town can be drawn."""
    window.resize((1920, 1080))
    window.shell.screens.show(TitleScreen(window.shell))
    window.frames(2, 0)
    Image.fromarray(window.picture()).save(PICTURE, quality=82)
    window.resize((1280, 720))


def main():
    window = Window(load_art(), (1280, 720))
    title(window)
    town = evening_before("crown-hill", 6)
    town.world.stock["wood"] += 40  # the bot has spent it all, and the ghost would be red
    window.play(town, look_at=(37, 28), zoom=44).key("5")
    window.hover(window.pixel((42, 32)))
    save(window, "town")
    window.key("escape")
    film(window)
    window.play(Session(open_game(shipped_levels()["sandbox"])), look_at=(23, 19), zoom=96).key("f3")
    window.hover(window.pixel((26, 18), above=1.5))
    window.key("f4")
    window.press_button("Id buffer")
    save(window, "picking-ids")
    window.press_button("Id buffer")
    with window.holding("alt"):
        window.drag((900, 400), (760, 400))
    save(window, "picking-ray")
    editor(window)
    window.navigator.open(data_folder("assets") / "example" / "one.toml", View((15, 0, 7), window.size, zoom=60))
    window.key("escape")
    window.click(window.pixel((23, 3)), RIGHT)
    window.wait(9)
    save(window, "pack")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", TILEHOLD_HOME=home)
        main()
