import argparse
import json

from game.scene.art import Art
from tests.benchmarks import bot, picking, playing, redraw


def main():
    art = Art.load()
    cases = {
        "redraw": lambda: list(redraw.against_polygon(art)),
        "play": lambda: list(playing.frame_rates(art)),
        "picking": lambda: [picking.agreement(art)],
        "bot": lambda: [bot.generated_levels()],
    }
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
    parser.add_argument("--only", choices=cases, action="append")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    rows = [row for name in options.only or cases for row in cases[name]()]
    if options.json:
        ratios = {key: value for key, value, _ in rows if "_vs_" in key}
        print(json.dumps({"ratios": ratios, "figures": {key: value for key, value, _ in rows if key not in ratios}}))
    else:
        print("\n".join(f"{key:30}{value:8.1f}  {note}" for key, value, note in rows))


if __name__ == "__main__":
    main()
