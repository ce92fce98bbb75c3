from pathlib import Path

import pytest

from game.design.script import Step, names_in, read_script
from tests.design.scenarios import scenario, trigger
from tests.support.worlds import meadow, parse_level

LEVEL = 'ending = "All is\\nwell."\n' + scenario(
    buildings=['{ kind = "house", at = [8, 0], name = "Inn" }'],
    units=[
        '{ kind = "guard", at = [6, 6], name = "Old Tom" }',
        '{ kind = "guard", at = [7, 7], name = "O\'Neil #2" }',
    ],
    stock={"gold": 3},
    rules="[rules.resources.gold]\n",
    goals=['{ kind = "enter", who = "Old Tom", at = [9, 9] }'],
    triggers=[
        trigger('{ kind = "enter", who = "Old Tom", at = [9, 9] }', '{ kind = "say", speaker = "Tom", text = "Here." }')
    ],
)


def run(cli, script):
    Path("a.toml").write_text(LEVEL)
    Path("a.txt").write_text(script)
    status, _, err = cli("run", "a.toml", "a.txt")
    return status, err.splitlines()


@pytest.mark.parametrize("name", ["old-tom", '"Old Tom"', "'OLD  TOM'"])
def test_a_script_orders_and_counts_by_name_and_tells_the_story(cli, name):
    facts = [f"{name} 9,9", f"{name} 1", "guard 7,7", "inn 8,0", "inn >= 1", "gold 3", "won"]
    script = f"move {name} 9,9\nwait 9\n" + "".join(f"expect {fact}\n" for fact in facts)
    assert run(cli, script) == (0, ["a.txt:2: story: Tom: Here.", "a.txt:2: story: All is well."])


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("move old-tim 1,1", 2, 'Did you mean "old-tom"?'),
        ("move inn 1,1", 2, "doesn't fit here"),
        ("train old-tom", 2, "doesn't fit here"),
        ("expect gold 1,5", 2, "can't read"),
        ("expect old-tom 7,7", 1, "found guard"),
        ("expect old-tom 0", 1, "found 1"),
    ],
)
def test_a_wrong_use_of_a_name_is_explained(cli, line, status, words):
    found, (message,) = run(cli, line)
    assert (found, words in message) == (status, True)


def test_a_step_is_written_so_that_its_name_reads_back():
    level = parse_level(LEVEL)
    steps = [Step("hold", name, line=line) for line, name in enumerate(names_in(level).units, 1)]
    Path("a.txt").write_text("\n".join(map(str, steps)))
    assert read_script(Path("a.txt"), level.rules, names_in(level)) == steps != []


def test_the_report_charts_every_resource_with_its_label_escaped_and_its_colour(cli):
    rules = "".join(f'[rules.resources.r{n}]\nlabel = "<b>{n}"\ncolour = "#1020{n:02}"\n' for n in range(13))
    rules += '[rules.buildings.keep]\nlabel = "<i>"\n[rules.grounds.ash]\nsymbol = "a"\n'
    Path("a.toml").write_text(scenario(meadow(300, 8)[:-1] + "a", rules=rules))
    assert cli("playtest", "a.toml", "--time-limit", 0, "--report", "a.html")[0] == 1
    page = Path("a.html").read_text("utf-8")
    assert (page.count("<polyline"), "<b>" in page, "<i>" in page) == (17, False, False)
    assert "&lt;b&gt;12" in page and 'stroke="#102012"' in page
