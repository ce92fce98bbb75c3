import tomllib

import pytest

from game.base.problems import InputError
from game.content.draft import Draft
from game.editor import sculpting, toml_edits
from game.editor.edits import with_entries, with_terrain, without
from game.editor.map_entries import map_entries
from game.editor.splices import Splice
from game.editor.toml_edits import Editable
from game.terrain import Ground
from tests.editor.steps import LEVELS
from tests.support.worlds import RULES


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("stock = { Wood = 1, food = 2 } # s\n", "stock = { Wood = 5, stone = 3 } # s\n"),
        ("stock.wood = 1\nstock.food = 2\n", "stock.wood = 5\nstock.stone = 3\n"),
        ("[Stock]\n  wood = 1 # w\n  food = 2\n\n[x]\n", "[Stock]\n  wood = 5 # w\n  stone = 3\n\n[x]\n"),
        ("a = 1", "a = 1\n\n[stock]\nwood = 5\nstone = 3\n"),
    ],
)
def test_a_table_is_changed_in_the_style_it_was_written(before, after):
    assert Editable(before).set(("stock",), {"wood": 5, "stone": 3}) == after


def test_an_inline_list_stays_inline():
    text = 'units = [\n  { kind = "hero", at = [0, 0] }, # him\n'
    text += '  { kind = "guard", at = [1, 0] },\n]\nmap.ground = "..."\n'
    draft = with_entries(Draft(text, RULES), "units", [{"kind": "archer", "at": [2, 0]}])
    assert without(draft, [map_entries(draft)[1]]).text == text.replace('"guard", at = [1', '"archer", at = [2')


def delete(text, kind):
    draft = Draft(text, RULES)
    return without(draft, [thing for thing in map_entries(draft) if thing.kind == kind]).text


def test_an_entry_takes_its_far_sub_table_with_it_and_nothing_between():
    text = (LEVELS / "split-subtable.toml").read_text()
    assert delete(text, "raid") == text[: text.index("[[raids]]")] + '[[goals]]\nkind = "survive"\nnights = 1\n'


def test_the_first_of_a_list_with_leading_commas_is_deleted():
    text = (LEVELS / "leading-comma.toml").read_text()
    assert delete(text, "keep") == text.replace('{kind="keep", at=[6,6]} # a\n  , ', "# a\n  ")


def test_a_list_spelled_in_two_cases_is_edited_where_the_level_reads_it():
    text = 'units = [{kind="hero", at=[0,0]}]\nUnits = [{kind="guard", at=[1,0]}]\nmap.ground = ".."'
    assert delete(text, "hero") == text.replace('{kind="hero", at=[0,0]}', "")


@pytest.mark.parametrize(
    ("before", "path", "value", "after"),
    [
        ("stock.wood=5 # c\n", ("stock", "wood"), None, "stock = {} # c\n"),
        ("r=[{n=1,units.a=3}]", ("r", 0, "units", "b"), 2, "r=[{n=1,units.a=3, units.b = 2}]"),
        ("r=[{units.a=3,n=1}]", ("r", 0, "units", "a"), None, "r=[{units = {},n=1}]"),
        ("r=[{n=1,units.a=3}]", ("r", 0, "delay"), 2, "r=[{n=1,units.a=3, delay = 2}]"),
        ("[a.b]\nc = 1\n", ("a", "d"), 2, "[a.b]\nc = 1\n\n[a]\nd = 2\n"),
        ("a = [ 1\n    , 2\n    , 3\n    ]", ("a", 1), None, "a = [ 1\n    , 3\n    ]"),
        ("at = [ 0x1, # x\n  2 ]", ("at",), [1, 5], "at = [ 0x1, # x\n  5 ]"),
        ("a = '''\none\ntwo'''", ("a",), "one\nmore", "a = '''\none\nmore'''"),
        ("a = 'its'", ("a",), "it's", 'a = "it\'s"'),
        ("a = true\nb = nan", ("a",), 1, "a = 1\nb = nan"),
    ],
)
def test_one_value_is_changed_and_the_layout_is_kept(before, path, value, after):
    assert Editable(before).set(path, value) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a = [\n  {b=1}, # c\n]", "a = [\n  {b=1}, # c\n  { b = 2 },\n]"),
        ("a = [\n  {b=1} # c\n]", "a = [\n  {b=1}, # c\n  { b = 2 }\n]"),
        ("a = [ {}\n  , {b=1} # c\n  ]", "a = [ {}\n  , {b=1} # c\n  , { b = 2 }\n  ]"),
        ("a = [ # c\n]", "a = [ # c\n  { b = 2 },\n]"),
        ("[a] # c\nb = 1\n", "[[a]] # c\nb = 1\n\n[[a]]\nb = 2\n"),
    ],
)
def test_a_new_entry_follows_the_last_and_leaves_it_its_comment(before, after):
    assert Editable(before).append("a", [{"b": 2}]) == after


def test_a_grid_keeps_its_escapes_indent_and_case():
    draft = Draft('map.ground = """\n  t\\u002e.\\\n  .\n  ...."""', RULES)
    terrain = draft.level.terrain
    painted = sculpting.painted(terrain, sculpting.rectangle(terrain, (2, 0), (2, 0)), Ground.SAND)
    assert with_terrain(draft, painted).text == 'map.ground = """\n  t\\u002e:\\\n  .\n  ...."""'
    assert with_terrain(draft, sculpting.resized(terrain, 2, 3)).text == 'map.ground = """\n  t\\u002e\n  ..\n  .."""'


@pytest.mark.parametrize("wrong", [Splice(0, 12), Splice(0, 2), Splice(0, 0)])
def test_a_wrong_splice_is_refused(monkeypatch, wrong):
    monkeypatch.setattr(toml_edits, "removing", lambda *_: [wrong])
    with pytest.raises(InputError, match="can't be made"):
        Editable("a = 1\nb = 2\n").set(("a",), None)


def test_many_things_are_deleted_without_a_parse_for_each(monkeypatch):
    roads = "".join(f'[[buildings]]\nkind = "road"\nat = [{x}, 0]\n\n' for x in range(50))
    land = f'[map]\nground = "{"." * 50}"\n'
    draft = Draft(land + roads, RULES)
    things = map_entries(draft)
    parsed = []
    parse = tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: parsed.append(text) or parse(text))
    assert without(draft, things).text.strip() == land.strip()
    assert len(parsed) <= 2
