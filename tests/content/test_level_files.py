from pathlib import Path

import pytest

from game.content import InputError, load_level
from game.content.toml.positions import find_spans, line_and_column
from game.sim.world import World
from game.words.state import describe
from tests.support.solids import load_model
from tests.support.worlds import level_text, parse_level, placed, raid

LEVEL = """format = 1
name = "Two Fords"

[map]
ground = '''
.....~..TT
.....~...T
.....:....
.....~..^^
'''
heights = '''
00000000112
00000000112
00000000111
00000000122
00000000133
'''

[stock]
wood = 60
stone = 20

[[buildings]]
kind = "keep"
at = [0, 0]

[[units]]
kind = "hero"
at = [4, 2]

[[raids]]
night = 1
from = [9, 2]
units = { raider = 3 }

[[goals]]
kind = "survive"
nights = 1
"""


def test_a_level_reads_as_written():
    state = describe(World.start(parse_level(LEVEL)))
    assert (state["name"], state["size"], state["day"], state["phase"]) == ("Two Fords", [10, 4], 1, "day")
    assert state["ground"] == {"grass": 31, "sand": 1, "water": 3, "forest": 3, "rock": 2, "void": 0}
    assert state["stock"] == {"wood": 60, "stone": 20, "food": 0}
    assert (placed(state["buildings"]), placed(state["units"])) == ([("keep", [0, 0])], [("hero", [4, 2])])


def test_only_the_ground_is_required(tmp_path):
    (tmp_path / "tiny.toml").write_text('[map]\nground = ".."')
    level = load_level("tiny.toml")
    assert (level.name, level.terrain.heights.tolist(), level.goals) == ("tiny", [[0] * 3] * 2, ())


@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        (".....:....", ".....:.?..", "8:8", 'unknown character "?"'),
        (".....:....", "  .....:.é..", "8:10", 'unknown character "é"'),
        (".....:....", ".....:...", "8:10", "has 9 characters, and the others have 10"),
        (".....~..TT", ".....~..TTT", "6:11", "has 11 characters"),
        ("00000000133\n", "", "12:1", "needs 11 columns and 5 rows"),
        ("00000000133", "000000001-3", "16:10", "Use 0 to 9"),
        ('"keep"', '"kepe"', "24:8", 'Did you mean "keep"?'),
        ('"keep"', "keep", "24:8", "Put text in quotes"),
        ('"keep"', "“keep”", "24:8", "curly quotes"),
        ("at = [0, 0]", "at = [3, 0]", "25:6", "Water is in the way"),
        ("at = [0, 0]", "at = [0]", "25:6", "2 whole numbers"),
        ("at = [0, 0]\n", "", "23:1", '"at" is missing'),
        ("at = [4, 2]", "at = [-1, 2]", "29:6", "Tiles run from 0,0 to 9,3"),
        ("at = [4, 2]", "at = [1, 1]", "29:6", "keep at 0,0 is in the way"),
        ("[[units]]", '[[buildings]]\nkind = "house"\nat = [2, 2]\n[[units]]', "29:6", "overlaps the keep"),
        ("[[units]]", "[units]", "27:1", "double brackets"),
        ("wood = 60", "wod = 60", "20:1", 'Did you mean "wood"?'),
        ("wood = 60", 'wood = "lots"', "20:8", "whole number"),
        ("wood = 60", "wood = -1", "20:8", "from 0"),
        ("wood = 60", "wood = 1.5", "20:8", "whole number"),
        ("wood = 60", "wood = nan", "20:8", "whole number"),
        ("wood = 60", "wood = true", "20:8", "whole number"),
        ("raider = 3", "radier = 3", "34:11", 'Did you mean "raider"?'),
        ("format = 1", "format = 3", "1:10", "Update"),
        ("00000000133\n'''", "00000000133", "11:11", "never ends"),
        ("nights = 1", "nights = 1\n[rules.buildings.house]\nhealth = 0", "40:10", "from 1"),
    ],
)
def test_a_mistake_gets_its_place_and_cause(old, new, place, words):
    with pytest.raises(InputError) as error:
        parse_level(LEVEL.replace(old, new))
    assert any(line.startswith(f"test.toml:{place}: ") and words in line for line in str(error.value).split("\n"))


def test_all_mistakes_are_reported_at_once():
    with pytest.raises(InputError) as error:
        parse_level(LEVEL.replace('"hero"', '"heor"').replace("stone", "stoen").replace("[9, 2]", "[9, 9]"))
    assert [problem.line for problem in error.value.problems] == [21, 28, 33]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "  \n").rstrip().encode(),
        lambda text: text.replace("\n.....", "\n\t  .....").replace("'''\n", "'''\n\n").encode(),
        lambda text: text.replace('"keep"', '"Keep"').replace("wood = 60", 'Wood = "60"').encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, save):
    (tmp_path / "saved.toml").write_bytes(save(LEVEL))
    assert describe(World.start(load_level("saved.toml"))) == describe(World.start(parse_level(LEVEL)))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "no ground"),
        ('name = "Café"'.encode("cp1252"), ":1:12: this is not UTF-8"),
        (b"[map]\nground = '" + b"." * 1025 + b"'", "at most 1024×1024"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (b'[map]\nground = "."\n"\\u001b[2J" = 1', "\\x1b[2j"),
    ],
    ids=["empty", "encoding", "wide", "deep", "escape"],
)
def test_unusable_files_are_named_as_such(tmp_path, data, words):
    (tmp_path / "bad.toml").write_bytes(data)
    with pytest.raises(InputError) as error:
        load_level("bad.toml")
    assert words in str(error.value)


def test_positions_survive_awkward_toml():
    text = '# [no]\n"a.b".c = """x\\"""\n[d]"""" # c\n[[e]]\n[[e]]\nf = [ # ]\n {g = \'}\'}, [1, 2],\n]\n[e.h]\ni = 1'
    places = {path: line_and_column(text, span.start) for path, span in find_spans(text).items()}
    assert (places["a.b", "c"], places["e", 1, "f", 0, "g"]) == ((2, 11), (7, 7))
    assert (places["e", 1, "f", 1, 1], places["e", 1, "h", "i"]) == ((7, 17), (10, 5))


def test_a_night_with_too_many_raiders_is_refused_once():
    with pytest.raises(InputError, match="night 1 has more than the limit of 10,000") as refusal:
        parse_level(level_text("...", more=raid((0, 0), raider=6000) * 3 + raid((0, 0), 2, raider=6000)))
    assert len(refusal.value.problems) == 1


def test_a_model_with_too_many_triangles_is_refused_before_they_are_made(art):
    solid = '{ shape = "ball", sides = 32, size = [1, 1, 1], repeat = 32, ring = 32, colour = "#000000" },'
    Path("a.toml").write_text(f"[parts.body]\nsolids = [{solid * 500}]")
    with pytest.raises(InputError, match=r"a.toml:2:.*limit of 20,000 triangles"):
        load_model(Path("a.toml"), art.palette)


@pytest.mark.parametrize(
    ("size", "more", "words"),
    [("0, 1, 0", "", "can be seen from above"), ("1, 1, 1", 'shown = "carrying"', "nobody to carry")],
)
def test_a_model_with_nothing_to_show_is_refused(art, size, more, words):
    Path("a.toml").write_text(f'[parts.a]\n{more}\nsolids = [{{ shape = "box", size = [{size}], colour = "#000000" }}]')
    with pytest.raises(InputError, match=words):
        load_model(Path("a.toml"), art.palette)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ('buildings.keep.passes = "all"', "must break the heart"),
        ("units.raider.worker = true", "can't be one of the town's"),
        ("units.raider.leader = true", "can't be one of the town's"),
        ('buildings.barracks.trains = ["brute"]', "can't train enemies"),
    ],
)
def test_rules_that_could_not_be_played_are_refused(rule, words):
    with pytest.raises(InputError, match=words):
        parse_level(level_text("...", more=f"[rules]\n{rule}"))
