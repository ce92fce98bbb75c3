import json
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def pack(cli):
    assert cli("pack", "new", "frost")[0] == 0
    return Path("frost")


def change(path, old, new):
    """Returns the number of the line."""
    text = path.read_text("utf-8")
    path.write_text(text.replace(old, new, 1), "utf-8")
    return text[: text.index(old)].count("\n") + 1


def found(cli, name):
    findings = json.loads(cli("check", name, "--json")[1])
    return [(Path(f["file"]).as_posix(), f["line"], f["severity"], f["code"]) for f in findings]


def test_the_example_has_no_findings(cli, pack):
    assert found(cli, pack) == []


@pytest.mark.parametrize("name", ["frost", "frost.zip"])
@pytest.mark.parametrize(
    ("file", "old", "new", "severity", "code"),
    [
        ("rules.toml", "health = 90", 'health = "lots"', "error", "bad-value"),
        ("palette.toml", '"#d3dce8"', "5", "error", "bad-value"),
        ("models/coal.toml", "[parts", "[[parts", "error", "syntax"),
        ("two.toml", "at = [13, 11]", "at = [99, 11]", "error", "off-map"),
        ("rules.toml", 'model = "mine"', 'model = "pit"', "warning", "no-model"),
        ("rules.toml", '["boulder"]', '["lump"]', "warning", "no-model"),
        ("rules.toml", 'label = "coal"', 'ICON = "lump"', "warning", "no-model"),
        ("one.toml", 'speaker = "Ysolde"', 'portrait = "face"', "warning", "no-model"),
        ("rules.toml", 'lush_colour = "snow_shade"', 'lush_colour = "slush"', "warning", "no-colour"),
    ],
)
def test_each_mistake_is_reported_once_at_its_line(cli, pack, name, file, old, new, severity, code):
    line = change(pack / file, old, new)
    shutil.make_archive("frost", "zip", pack)
    assert found(cli, name) == [(f"{name}/{file}", line, severity, code)]


@pytest.mark.parametrize(
    ("file", "data", "severity", "code"),
    [
        ("sounds/bang.wav", b"RIFF0000WAVE", "warning", "unused-file"),
        ("sounds/hit.mp3", b"ID3", "warning", "unused-file"),
        ("sounds/hit.ogg", b"ID3", "error", "unreadable"),
        ("models/mine.fbx", b"", "warning", "unused-file"),
        ("more/three.toml", b"[map]\n", "warning", "unlisted-level"),
        ("three.tmx", b"", "warning", "unlisted-level"),
    ],
)
def test_a_file_that_the_game_would_not_use_is_reported(cli, pack, file, data, severity, code):
    for name, content in {file: data, "sounds/dawn.ogg": b"OggS", "sounds/README.txt": b""}.items():
        (pack / name).parent.mkdir(exist_ok=True)
        (pack / name).write_bytes(content)
    assert found(cli, pack) == [(f"frost/{file}", None, severity, code)]


def test_a_level_by_its_own_path_gets_the_warnings_of_its_own_rules_and_its_packs(cli, pack):
    line = change(pack / "rules.toml", 'model = "mine"', 'model = "pit"')
    own = change(pack / "two.toml", "[stock]", "[rules.buildings.shed]\nhealth = 5\n[stock]")
    assert found(cli, pack / "two.toml") == [
        ("frost/two.toml", own, "warning", "no-model"),
        ("frost/rules.toml", line, "warning", "no-model"),
    ]
    assert "a stand-in is shown. Put it in the pack as models/pit.toml" in cli("check", pack)[1]
