"""Speed and accuracy at full size. Run `python -m tests.benchmarks`."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would spoil --json
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in the game
import argparse
import json
import subprocess
import sys
from functools import partial

from game.render.vector_code import AVX512
from game.scene.pack_art import load_art
from tests.benchmarks import (
    battle,
    bot,
    crowds,
    depth,
    editing,
    endless,
    exploits,
    footprint,
    knights,
    lands,
    own_art,
    panning,
    picking,
    plans,
    playing,
    redraw,
    routes,
    siege,
    starting,
    textured,
)


def with_avx2(name, case, art):
    """llvmpipe's vectors are 256 bits, so ours must be no wider."""
    if not AVX512:
        return case(art)
    environment = os.environ | {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2"}
    command = [sys.executable, "-m", "tests.benchmarks", "--only", name, "--json"]
    results = json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)
    if results["skipped"]:
        raise ImportError(results["skipped"][name])
    return [(key, value, "compiled for AVX2") for key, value in results["ratios"].items()]


CASES = {
    "llvmpipe": partial(with_avx2, "llvmpipe", redraw.against_llvmpipe),
    "textured": partial(with_avx2, "textured", textured.against_llvmpipe),
    "polygon": redraw.against_polygon,
    "sprites": panning.against_sprites,
    "tcod": routes.against_tcod,
    "scipy": routes.against_scipy,
    "maps": panning.by_map_size,
    "far": panning.zoomed_out,
    "crowds": crowds.by_crowd_size,
    "orders": crowds.ordering,
    "knights": knights.against_guards,
    "art": own_art.figures,
    "siege": siege.night_and_ghosts,
    "depth": lambda art: depth.figures(),
    "plans": lambda art: plans.figures(),
    "endless": lambda art: endless.figures(),
    "exploits": lambda art: exploits.figures(),
    "battle": battle.hitches,
    "turning": playing.against_release,
    "last-night": playing.last_night,
    "editing": editing.by_level_size,
    "whole-edits": editing.whole_level,
    "memory": footprint.memory,
    "idle": footprint.idling,
    "start": starting.commands,
    "first-start": starting.first_starts,
    "picking": lambda art: [picking.agreement(art)],
    "bot": lambda art: [bot.generated_levels()],
    "lands": lambda art: lands.figures(),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
    parser.add_argument("--only", choices=CASES, action="append")
    parser.add_argument("--json", action="store_true")
    options, art = parser.parse_args(), load_art()
    results = {"ratios": {}, "figures": {}, "skipped": {}}
    for name in options.only or CASES:
        try:
            for key, value, note in CASES[name](art):
                results["ratios" if "_vs_" in key else "figures"][key] = value
                print(f"{key:32}{value:8.2f}  {note}", file=sys.stderr if options.json else sys.stdout, flush=True)
        except (ImportError, FileNotFoundError) as lack:
            results["skipped"][name] = str(lack)
            print(f"{name} was skipped: {lack}. See docs/performance.md for what it needs.", file=sys.stderr)
    if options.json:
        print(json.dumps(results))


if __name__ == "__main__":
    main()
