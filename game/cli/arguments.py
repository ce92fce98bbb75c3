"""The commands and their options."""

import argparse
import re
from collections.abc import Callable, Sequence

from game import __version__
from game.base.spelling import number_advice
from game.base.view_limits import LARGEST_PICTURE, PITCH_LIMITS, ZOOM_LIMITS

_FILE = "a level, a Tiled map, a pack, a save, or a shipped level's name"


def parse(argv: Sequence[str]) -> argparse.Namespace:
    # A leading space keeps argparse from taking a tile such as -1,4 for an option.
    return _parser().parse_args(
        [f" {word}" if re.fullmatch(r"-\d+\s*,\s*-?\d+", word) else word for word in _rejoined(argv)]
    )


def _rejoined(argv: Sequence[str]) -> list[str]:
    """The shell splits `4, 5` in two."""
    words: list[str] = []
    for word in argv:
        if words and re.fullmatch(r"-?\d+, -?\d+", f"{words[-1]} {word}"):
            words[-1] += word
        else:
            words.append(word)
    return words


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tilehold",
        description="Build a town by day, hold it by night. With no command, opens the game.",
        epilog="Exit status: 0 fine, 1 a finding, 2 input that can't be used.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"tilehold {__version__}")
    parser.set_defaults(handler="windows:title")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(
        name: str, handler: str, does: str, file: str | None = _FILE, view: bool = False, json: bool = False
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.", allow_abbrev=False)
        added.set_defaults(handler=handler)
        if file:
            added.add_argument("file", metavar="FILE", help=file)
        if file and name != "replay":
            _add_level(added)
        if view:
            _add_view(added)
        if json:
            added.add_argument("--json", action="store_true", help="print the result as JSON")
        return added

    _add_start(command("play", "windows:play", "go straight into play", view=True))
    edit = command("edit", "windows:edit", "open the editor", file=None, view=True)
    edit.add_argument("file", nargs="?", metavar="FILE", help=f"{_FILE}; without one, Create opens")
    _add_level(edit)
    new = command("new", "design:new", "write a generated, playable level", file=None)
    new.add_argument("output", metavar="OUT.toml", help="the level to write")
    new.add_argument("--size", type=_size(1024, 16), default=(48, 48), metavar="WxH", help="in tiles; default: 48x48")
    new.add_argument("--seed", type=int, metavar="N", help="default: a random one")
    new.add_argument("--force", action="store_true", help="replace OUT.toml if it exists")
    new.add_argument(
        "--land", type=str.lower, metavar="KIND", help="a Frontier level: blank, river, pass, island or canyon"
    )
    new.add_argument(
        "--landscape", type=str.lower, default="", metavar="NAME", help="how it looks; default: one that fits the land"
    )
    command("info", "games:info", "describe a level or a save", json=True)
    render = command("render", "pictures:render", "draw one frame, without panels", view=True)
    render.add_argument("-o", "--output", required=True, metavar="OUT.png", help="the picture to write")
    pick = command("pick", "pictures:pick", "say what is under a pixel", view=True, json=True)
    pick.add_argument("pixel", type=_pair, metavar="I,J", help="counted from the top left")
    pick.add_argument(
        "--method",
        type=str.lower,
        choices=("ground", "plane", "hitbox", "buffer"),
        default="ground",
        help="default: ground",
    )
    path = command("path", "games:path", "find the route a unit would take", json=True)
    path.add_argument("start", type=_pair, metavar="X,Y", help="the first tile")
    path.add_argument("goal", type=_pair, metavar="X,Y", help="the last tile")
    run = command("run", "games:run", "play a script", json=True)
    run.add_argument("script", metavar="SCRIPT", help="one step a line, such as: build house 4,5")
    run.add_argument("--replay", metavar="OUT", help="also record the game here")
    _add_start(run)
    _add_seed(run, "the luck of the playtest that wrote the script")
    check = command("check", "design:check", "find a level's mistakes", file=None, json=True)
    check.add_argument("files", nargs="+", metavar="FILE-OR-FOLDER")
    check.add_argument("--level", metavar="NAME", help="only this level of a pack")
    _add_model(command("model", "models:model", "describe or draw a model file", file=None, json=True))
    _add_pack(commands.add_parser("pack", help="make, hand over and list packs", allow_abbrev=False))
    _add_playtest(command("playtest", "playtesting:playtest", "have a bot play it", json=True))
    replay = command(
        "replay", "games:replay", "show a replay, or re-run it and compare", "a replay", view=True, json=True
    )
    replay.add_argument("--verify", action="store_true", help="re-run it without a window, and exit 1 if it differs")
    _add_convert(
        command(
            "convert",
            "conversion:convert",
            "turn a level into a Tiled map or back, or a heightmap into a level",
            "a level, a Tiled map or a heightmap picture",
        )
    )
    return parser


def _add_level(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", metavar="NAME", help="which level of a pack; default: its first")


def _add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a .glb, .gltf, .obj, .vox, .png or .toml file")
    parser.add_argument("-o", "--output", metavar="OUT.png", help="also draw it here")
    parser.add_argument("--clip", metavar="NAME", help="pose it by one of its clips, or by idle, walk, attack or fall")
    parser.add_argument("--at", type=_number(0, 10**6), metavar="SECONDS", help="into that clip; default: 0")


def _add_pack(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, handler: str, does: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.", allow_abbrev=False)
        added.set_defaults(handler=f"packs:{handler}")
        return added

    new = command("new", "new", "write a small, playable pack to start from")
    new.add_argument("folder", metavar="FOLDER", help="a new or empty folder")
    zip_up = command("zip", "zip_up", "check a pack, and zip it with every file that it needs")
    zip_up.add_argument("folder", metavar="FOLDER", help="the pack")
    zip_up.add_argument("output", metavar="OUT.zip", help="the zip to write")
    install = command("install", "install", "copy a pack to the user folder, where the game lists it")
    install.add_argument("zip", metavar="ZIP", help="the pack")
    listing = command("list", "list_all", "list the built-in and installed packs")
    listing.add_argument("--json", action="store_true", help="print the result as JSON")


def _add_convert(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("output", metavar="OUT", help="a .toml, .tmx or .tmj file, or a folder or .zip for a pack")
    parser.add_argument("--force", action="store_true", help="replace OUT, and art that was copied with it")
    group = parser.add_argument_group("heightmap")
    group.add_argument(
        "--size", type=_size(1024), metavar="WxH", help="in tiles; default: the picture's shape, up to 128"
    )
    group.add_argument("--heights", type=_height_range, metavar="LOW,HIGH", help="of black and white; default: 0,24")
    group.add_argument(
        "--sea-level", type=_whole(-1, 35), metavar="STEP", help="-1 for no sea; default: a twelfth of the way up"
    )


def _height_range(text: str) -> tuple[int, int]:
    low, high = _pair(text)
    if not 0 <= low <= high <= 35:
        raise argparse.ArgumentTypeError(f"{text!r} is not a rising range within 0,35")
    return low, high


def _add_start(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--night", type=_whole(1, 10_000), metavar="N", help="start on the day before night N")
    parser.add_argument("--stock", type=_goods, metavar="wood=N,...", help="start with these amounts")
    _add_raids(parser)


def _add_raids(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--raids", type=_percent, metavar="PERCENT", help="scale every raid; 100 is as written")


def _percent(text: str) -> int:
    from game.sim.setting import MAX_RAIDS_PERCENT  # too heavy to import for every command

    return _whole(0, MAX_RAIDS_PERCENT)(text.removesuffix("%"))


def _add_seed(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument("--seed", type=_whole(0, 10**9), default=0, metavar="N", help=f"{what}; default: 0")


def _add_playtest(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--replay", metavar="OUT", help="record its best game")
    parser.add_argument("--script", metavar="OUT", help="write its best game as a script")
    parser.add_argument("--report", metavar="OUT.html", help="write a page of maps and charts")
    parser.add_argument("--jobs", type=_whole(1, 256), metavar="N", help="processes; default: one a core")
    parser.add_argument("--tries", type=_whole(1, 10_000), metavar="N", help="games at most; default: 16")
    parser.add_argument("--time-limit", type=_number(0, 86_400), metavar="SECONDS", help="default: 15")
    parser.add_argument("--measure", action="store_true", help="find how hard it is, in about two minutes")
    parser.add_argument(
        "--style",
        type=_names,
        action="extend",
        default=[],
        metavar="S,...",
        help="of planner, turtle, walls, soldiers and economy; --measure's default: planner,turtle",
    )
    parser.add_argument(
        "--ban", type=_names, action="extend", default=[], metavar="KIND,...", help="never build or train these"
    )
    _add_raids(parser)
    _add_seed(parser, "the first seed of the bot's and the game's luck")


def _names(text: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(filter(None, (part.strip().lower() for part in text.split(",")))))
    if not names:
        raise argparse.ArgumentTypeError(f"{text!r} is not a name, or names with commas between them")
    return names


def _goods(text: str) -> dict[str, int]:
    matches = [re.fullmatch(r"\s*([\w-]+)\s*=\s*(\d{1,6})\s*", part.lower()) for part in text.split(",")]
    if not all(matches):
        raise argparse.ArgumentTypeError(f"{text!r} is not a stock such as wood=200,stone=100,food=50")
    return {match[1]: int(match[2]) for match in matches if match}


def _converted(text: str, convert: Callable[[str], float], wanted: str) -> float:
    try:
        return convert(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text!r} is not {wanted}. {number_advice(text) or ''}".strip()) from error


def _whole(low: int, high: int) -> Callable[[str], int]:
    def integer(text: str) -> int:
        return int(_number(low, high)(str(_converted(text, int, "a whole number"))))

    return integer


def _add_view(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("view")
    group.add_argument(
        "--size", type=_size(LARGEST_PICTURE), default=(1280, 720), metavar="WxH", help="in pixels; default: 1280x720"
    )
    group.add_argument("--look-at", type=_pair, metavar="X,Y", help="the tile at the centre; default: the hero's")
    group.add_argument(
        "--zoom", type=_number(*ZOOM_LIMITS), default=64.0, metavar="PX", help="a tile's width; default: 64"
    )
    group.add_argument("--yaw", type=_number(-36000, 36000), default=0.0, metavar="DEG", help="the turn; default: 0")
    group.add_argument(
        "--pitch", type=_number(*PITCH_LIMITS), default=30.0, metavar="DEG", help="the angle down; default: 30"
    )
    group.add_argument("--perspective", action="store_true", help="in place of the orthographic view")
    group.add_argument("--no-map-art", action="store_true", help="show a Tiled map in the game's own look")


def _pair(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([-+]?\d{1,9})\s*,\s*([-+]?\d{1,9})\s*", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not two whole numbers, such as 4,5")
    return int(match[1]), int(match[2])


def _size(most: int, least: int = 1) -> Callable[[str], tuple[int, int]]:
    def read(text: str) -> tuple[int, int]:
        match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)
        if not match or not all(least <= int(side) <= most for side in match.groups()):
            raise argparse.ArgumentTypeError(
                f"{text!r} is not a size such as 64x48, with each side from {least} to {most}"
            )
        return int(match[1]), int(match[2])

    return read


def _number(low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= _converted(text, float, "a number") <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not from {low} to {high}")
        return float(text)

    return number
