"""Names with markup, control characters or other scripts stay text wherever they are shown."""

import json
from html.parser import HTMLParser
from pathlib import Path

import pytest

from game.base.problems import printable
from game.content import load_level
from tests.support.worlds import goal, level_text, meadow

NAMES = [
    "<script>alert(1)</script><b>&amp;",
    "[bold red]x[/] [/nothing] {0} %s",
    "a\x1b[2J\x07\x00b\r\nc\x9b",
    "‮مرحبا 城 🏰 é",
    "\"'''\\ ]]> -->",
]


@pytest.fixture(params=NAMES, ids=["html", "markup", "control", "scripts", "quotes"])
def name(request):
    quoted = json.dumps(request.param, ensure_ascii=False)
    text = level_text(meadow(9, 9), None, [("keep", (1, 1))], [("hero", (6, 6))], more=goal("survive", nights=1))
    more = f"[[hints]]\ntext = {quoted}\n[rules.buildings.house]\nabout = {quoted}\n"
    Path("a.toml").write_text(f"name = {quoted}\nabout = {quoted}\n{text}{more}", "utf-8")
    return request.param


@pytest.mark.long
def test_in_the_terminal(cli, name):
    Path("b.toml").write_text(
        Path("a.toml").read_text("utf-8").replace('"hero"', json.dumps(name, ensure_ascii=False)), "utf-8"
    )
    for words in (("info", "a.toml"), ("playtest", "a.toml", "--jobs", 1), ("check", "b.toml")):
        shown = "".join(cli(*words)[1:])
        assert shown.replace("\n", "").isprintable()
        assert words[0] == "playtest" or printable(name) in shown
    assert json.loads(cli("info", "a.toml", "--json")[1])["name"] == name


@pytest.mark.long
def test_in_the_report(cli, name):
    tags, words = set(), []
    page = HTMLParser()
    page.handle_starttag, page.handle_data = lambda tag, _: tags.add(tag), words.append
    cli("playtest", "a.toml", "--jobs", 1, "--report", "a.html")
    page.feed(Path("a.html").read_text("utf-8"))
    assert not tags & {"script", "b"}
    assert f"{printable(name)}: won" in words


@pytest.mark.parametrize("exported", ["a.tmx", "a.tmj"])
def test_in_an_exported_map(cli, name, exported):
    assert cli("convert", "a.toml", exported)[0] == cli("convert", exported, "back.toml")[0] == 0
    back = load_level("back.toml")
    assert back.name in (name, printable(name))
    assert back.hints[0].text == name


@pytest.mark.long
def test_in_panels_and_saves(window, name):
    window.navigator.open(Path("a.toml"))
    window.frames()
    window.hover(window.shell.gui.shown["House"].center)
    for key in ("ctrl+s", "return", "f5", "f9", "f2", "ctrl+s", "escape", "f2"):
        window.key(key)
    assert window.world.level.name == name
    gui = window.shell.gui
    assert gui.words("<b>x</b>").width > 3 * gui.words("x").width
    assert gui.words(name).width > 40
