from dataclasses import replace

import pytest

from game.base.problems import InputError
from game.content.draft import Draft
from game.editor import toml_edits
from game.editor.change import Change
from game.editor.document.history import History
from game.editor.splices import Splice
from game.editor.toml_edits import Editable
from game.terrain import Ground, Terrain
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
    change = Change(added={"units": [{"kind": "archer", "at": [2, 0]}]}, removed=[("units", 1)])
    assert changed(text, change) == text.replace('"guard", at = [1', '"archer", at = [2')


def changed(text, change):
    history = History(Draft(text, RULES))
    history.apply(change)
    return history.draft.text


def delete_first(text, table):
    return changed(text, Change(removed=[(table, 0)]))


def test_an_entry_takes_its_far_sub_table_with_it_and_nothing_between():
    text = (LEVELS / "split-subtable.toml").read_text()
    assert delete_first(text, "raids") == text[: text.index("[[raids]]")] + '[[goals]]\nkind = "survive"\nnights = 1\n'


def test_the_first_of_a_list_with_leading_commas_is_deleted():
    text = (LEVELS / "leading-comma.toml").read_text()
    assert delete_first(text, "buildings") == text.replace('{kind="keep", at=[6,6]} # a\n  , ', "# a\n  ")


def test_a_list_spelled_in_two_cases_is_edited_where_the_level_reads_it():
    text = 'units = [{kind="hero", at=[0,0]}]\nUnits = [{kind="guard", at=[1,0]}]\nmap.ground = ".."'
    assert delete_first(text, "units") == text.replace('{kind="hero", at=[0,0]}', "")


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
    ground = terrain.ground.copy()
    ground[0, 2] = Ground.SAND
    smaller = Terrain(ground[[0, 1, 1], :2], terrain.heights[[0, 0, 0, 0], :3], terrain.grounds)
    painted = changed(draft.text, Change(terrain=replace(terrain, ground=ground)))
    assert painted == 'map.ground = """\n  t\\u002e:\\\n  .\n  ...."""'
    assert changed(draft.text, Change(terrain=smaller)) == 'map.ground = """\n  t\\u002e\n  ..\n  .."""'


def test_two_entries_change_places_with_their_comments():
    first, second = '[[hints]] # one\ntext = "a" # first', '[[hints]]\ntext = "b"\n[hints.when]\nkind = "moved"'
    assert Editable(f"{first}\n\n{second}\n").swap(("hints", 0), ("hints", 1)) == f"{second}\n\n{first}\n"


@pytest.mark.parametrize("wrong", [Splice(0, 12), Splice(0, 2), Splice(0, 0)])
def test_a_wrong_splice_is_refused(monkeypatch, wrong):
    monkeypatch.setattr(toml_edits, "removing", lambda *_: [wrong])
    with pytest.raises(InputError, match="can't be made"):
        Editable("a = 1\nb = 2\n").set(("a",), None)
