"""Small packs, as a designer would write them."""

import zipfile
from pathlib import Path

MANIFEST = 'name = "Frost"\nbase = "classic"\nlevels = ["one.toml", "two.toml"]\n'
FROST_RULES = """\
[resources.coal]
label = "Coal"

[grounds.snow]
symbol = "*"
pace_percent = 50
colour = "#eef3f8"

[buildings.mine]
label = "Coal mine"
health = 50
cost = { wood = 5 }
yields = { coal = 3 }
upkeep = { wood = 1 }
"""
MINE = '[parts.body]\nsolids = [{ shape = "box", size = [0.9, 1.2, 0.9], colour = "rust" }]\n'


def snow_level(name):
    ground = "\n".join(["...*****"] * 6)
    return (
        f"""name = "{name}"
stock = {{ wood = 20 }}
buildings = [{{ kind = "mine", at = [4, 2] }}]
units = [{{ kind = "hero", at = [0, 0] }}]
goals = [{{ kind = "stock", coal = 3 }}]
[map]
ground = """
        + f"'''\n{ground}\n'''\n"
    )


FROST = {
    "pack.toml": MANIFEST,
    "rules.toml": FROST_RULES,
    "palette.toml": 'rust = "#ff0000"\n',
    "models/mine.toml": MINE,
    "one.toml": snow_level("One"),
    "two.toml": snow_level("Two"),
}


def write_pack(folder="frost", changes=None):
    """A change to None leaves the file out."""
    for name, text in (FROST | (changes or {})).items():
        if text is not None:
            (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return Path(folder)


def write_zip(path="frost.zip", changes=None, prefix=""):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in (FROST | (changes or {})).items():
            if text is not None:
                file.writestr(prefix + name, text)
    return Path(path)
