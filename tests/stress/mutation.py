"""Small random changes to bytes, to text and to JSON values, most of which still parse."""

import copy
import re
import struct

NUMBERS = (
    0,
    1,
    -1,
    2,
    3,
    7,
    8,
    9,
    31,
    33,
    36,
    255,
    256,
    1023,
    1025,
    4096,
    10**4,
    10**6,
    2**31,
    2**32,
    2**53,
    -(2**63),
    10**30,
)
FRACTIONS = (0.0, 0.05, 0.3, 0.5, 0.7, 1.5, -0.5, 1e-9, 1e30, 1e308)
HOSTILE_TEXT = (
    "",
    " ",
    "<b>&amp;</b>",
    "[red]x[/]",
    "\x1b[2J",
    "a\nb",
    "\0",
    "‮مرحبا",
    "城🏰",
    "\ud800",
    "../x",
    "x" * 300,
    "{0}%s",
)
_WORDS = (
    "true",
    "false",
    "[]",
    "{}",
    "[[]]",
    "[0, 0]",
    '""',
    "nan",
    "inf",
    "-inf",
    "1979-05-27",
    "null",
    "0x10",
    "1e3",
)
_TOKEN = re.compile(r'"[^"\n]*"|-?\d+\.?\d*|\w+')


def mutated_bytes(dice, data):
    start = dice.randrange(len(data) + 1)
    stop = start + dice.choice((0, 1, 1, 4, 60, len(data)))
    return data[:start] + dice.choice((b"", dice.randbytes(dice.choice((1, 1, 4))), data[start:stop] * 2)) + data[stop:]


def mutated_numbers(dice, data):
    """Of four bytes each, in place, so that the lengths in a binary file still hold."""
    data = bytearray(data)
    for _ in range(dice.choice((1, 1, 2, 6))):
        start = dice.randrange(len(data) - 3) & dice.choice((~3, ~3, ~0))
        whole = struct.pack("<I", dice.choice((*NUMBERS, data[start] + 1, data[start] - 1)) % 2**32)
        fraction = struct.pack("<f", dice.choice((*FRACTIONS[:-1], 3e38, 1e11, float("nan"), float("inf"))))
        data[start : start + 4] = dice.choice((whole, whole, fraction, dice.randbytes(4)))
    return bytes(data)


def mutated_text(dice, text, others=()):
    """`others` are texts of the same kind to borrow lines from."""
    for _ in range(dice.choice((1, 1, 1, 2, 3, 6))):
        tokens, lines = list(_TOKEN.finditer(text)), text.split("\n")
        if tokens and dice.random() < 0.7:
            token = dice.choice(tokens)
            text = text[: token.start()] + _other_token(dice, token[0], tokens) + text[token.end() :]
            continue
        row, borrowed = dice.randrange(len(lines)), dice.choice(dice.choice([text, *others]).split("\n"))
        lines[row : row + dice.choice((0, 1, 1, 3))] = dice.choice(([], [borrowed], [borrowed], [lines[row][:-1]]))
        text = "\n".join(lines)
    return text


def _other_token(dice, old, tokens):
    if dice.random() < 0.12:
        return dice.choice(_WORDS)
    if re.fullmatch(r"-?\d{1,9}\.?\d*", old):
        return str(dice.choice((*NUMBERS, *FRACTIONS, *(int(float(old)) + step for step in range(-9, 10)))))
    if old.startswith('"') and dice.random() < 0.3:
        text = dice.choice(HOSTILE_TEXT)
        return f'"{text if dice.random() < 0.5 else ascii(text)[1:-1].replace(chr(92) + "x", chr(92) + "u00")}"'
    alike = [token[0] for token in tokens if token[0].startswith('"') == old.startswith('"')]
    return dice.choice(alike)


def mutated_values(dice, values):
    values = copy.deepcopy(values)
    for _ in range(dice.choice((1, 1, 1, 2, 4))):
        holder, key = _somewhere(dice, values)
        old = holder[key]
        if dice.random() < 0.1:
            del holder[key]
        elif isinstance(old, list) and old and dice.random() < 0.5:
            old.insert(dice.randrange(len(old)), copy.deepcopy(dice.choice(old)))
        elif isinstance(old, int) and dice.random() < 0.85:
            holder[key] = dice.choice((*NUMBERS, *(old + step for step in (-256, -2, -1, 1, 2, 256) * 4)))
        elif isinstance(old, str) and dice.random() < 0.6:
            holder[key] = dice.choice((*HOSTILE_TEXT, old[1:], "night", "day", "won", "wall", "keep", "move", "undo"))
        else:
            other, its_key = _somewhere(dice, values)
            odd = (None, True, [], {}, [[]], float("nan"), float("inf"), *FRACTIONS, *NUMBERS[:4])
            holder[key] = copy.deepcopy(other[its_key]) if dice.random() < 0.4 else copy.deepcopy(dice.choice(odd))
    return values


def _somewhere(dice, holder):
    """Deeper places are likelier, and so is the state of play."""
    while True:
        keys = list(holder) if isinstance(holder, dict) else list(range(len(holder)))
        key = dice.choice(keys + [key for key in keys if key in ("world", "units", "commands", "first")] * 5)
        if not isinstance(holder[key], dict | list) or not holder[key] or dice.random() < 0.06:
            return holder, key
        holder = holder[key]
