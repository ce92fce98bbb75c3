"""tomllib's errors, with their likely cause."""

import re
import tomllib

from game.base.problems import Problem, quoted
from game.base.spelling import number_advice, truth_advice
from game.content.toml.positions import line_and_column
from game.content.toml.writing import written, written_key

_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.S)
_ADVICE = {
    "Invalid value": 'Put text in quotes and a tile in brackets, as in kind = "house" and at = [4, 2].',
    "Cannot overwrite": "This key is given twice: remove one.",
    "Cannot declare": "This table is given twice. For a list, double the brackets, as in [[buildings]].",
    "Expected '='": "Write it as key = value.",
    "Expected newline": "Give each key a line of its own, and put a tile in brackets, as in at = [4, 2].",
    "Unclosed": "Look for a missing comma or closing bracket just before here.",
}
_LIST_KEYS = ("at", "from", "size", "top", "step", "pivot", "chimney")  # where 4,2 lacks brackets, and is no fraction
_TEXT_KEYS = ("name", "about", "text", "colour")  # where 007 and No lack quotes
_BARE_PAIR = re.compile(r"""(?<![\w-])([\w-]++)["']?\s*=([^\[\]{}#"=]*?)(?=,\s*["']?[\w.-]+["']?\s*=|[}#]|$)""")
_DOTTED_KEY = re.compile(r"\s*(?:\[+(?P<header>[\w-]+\.[^\[\]=]+)\]|(?P<key>[\w-]+\.[^=]+?)\s*=)")
_KEY_PART = re.compile(r"""\s*("[^"]*"|'[^']*'|[^."]+?)\s*(?:\.|$)""")
_WORD = re.compile(r"[^\s,\[\]{}=#]+")
_BARE_TEXT = re.compile(r"([^=]+=)\s*([^\W\d][\w -]*?)\s*(?:#.*)?")
_LONGEST_MENDED = 200


def syntax_problem(name: str, text: str, error: str) -> Problem:
    match = _PLACE.fullmatch(error)
    cause = match[1] if match else error
    line, column = (int(match[2]), int(match[3])) if match and match[2] else line_and_column(text, len(text))
    source = text.split("\n")[line - 1]
    advice = next((advice for start, advice in _ADVICE.items() if cause.startswith(start)), "")
    unclosed = next((quotes for quotes in ("'''", '"""') if text.count(quotes) % 2), None)
    if unclosed and not (match and match[2]):
        line, column = line_and_column(text, text.rfind(unclosed))
        cause = "this text never ends"
        advice = f"Close it with {unclosed}."
    elif cause.startswith(("Invalid", "Expected", "Unclosed")) and (misspelt := _misspelt_value(source, column - 1)):
        cause, advice = misspelt
    elif source.count("{") > source.count("}") and column > len(source.rstrip()):
        advice = "Give each { its closing bracket on the same line, since TOML can't wrap one."
    elif source.startswith("```"):
        advice = "Remove the lines of ``` that came with the text."
    elif re.search("[“”‘’]", source):
        advice = "Replace the curly quotes with straight ones."
    elif "\u00a0" in source:
        advice = "Replace the no-break space on this line with a plain one."
    elif (
        cause.startswith("Cannot")
        and "[map]" in text
        and (kind := re.search(r"^\[((buildings|units)\.\w+)", text, re.M))
    ):
        line, column = line_and_column(text, kind.start())
        advice = f"Write [rules.{kind[1]}] here."
    elif cause.startswith(("Invalid", "Expected")):
        advice = _mending(source) or advice
    advice = advice or "Check the quotes and brackets on this line."
    return Problem(
        name, f"this is not valid TOML: {cause[0].lower()}{cause[1:]}. {advice}", line, column, code="syntax"
    )


def _misspelt_value(line: str, offset: int) -> tuple[str, str] | None:
    """The cause and the advice, if reading stopped in a number or a truth that TOML spells another way."""
    key, value = _bare_value(line[max(offset - 200, 0) : offset + 200], min(offset, 200))
    if key in _TEXT_KEYS or (key in _LIST_KEYS and "," in value):
        return None
    if value.lower() in ("null", "none", "nil"):
        return f"there is no {quoted(value)}", "Give a value, or leave the key out."
    advice = truth_advice(value) or number_advice(value)
    return (f"{quoted(value)} can't be read", advice) if advice and not _is_valid(f"key = {value}") else None


def _mending(line: str) -> str | None:
    """Advice for a line that one small change makes valid."""
    line = line.strip()
    if len(line) > _LONGEST_MENDED or _is_valid(line):
        return None
    if line.startswith("`") and _is_valid(line.strip("`")):
        return "Remove the ` marks that came with the line."
    if line.endswith((".", ";")) and _is_valid(line[:-1]):
        return f"Remove the {'full stop' if line[-1] == '.' else 'semicolon'} at the end of the line."
    if dotted := _DOTTED_KEY.match(line):
        key = dotted["header"] or dotted["key"]
        parts = _KEY_PART.findall(key)
        mended = ".".join(part if _is_valid(f"{part} = 0") else written_key(part) for part in parts)
        # The last part of a key is one of our own words, which quotes can't mend.
        if (dotted["header"] or _is_valid(f"{key.rpartition('.')[2]} = 0")) and not _is_valid(f"{key} = 0"):
            return f"Put the name in quotes: write {mended}." if _is_valid(line.replace(key, mended, 1)) else None
    if (text := _BARE_TEXT.fullmatch(line)) and _is_valid(text[1] + written(text[2])):
        return f"Put text in quotes: write {written(text[2])}."
    return None


def _bare_value(line: str, offset: int) -> tuple[str, str]:
    """The key and the value without quotes at an offset. An item of a list has no key."""
    for pair in _BARE_PAIR.finditer(line):
        if pair.start(2) <= offset <= pair.end(2):
            return pair[1].lower(), pair[2].strip()
    word = next((word for word in _WORD.finditer(line) if word.start() <= offset < word.end()), None)
    in_list = word and re.search(r"(^|[\[,])\s*$", line[: word.start()]) and re.match(r"\s*[,\]]", line[word.end() :])
    return "", word[0] if word and in_list else ""


def _is_valid(line: str) -> bool:
    try:
        tomllib.loads(line)
    except ValueError:
        return False
    return True
