"""Goals, hints and triggers as plain words, for the rows of their lists."""

from collections.abc import Sequence

from game.base.lines import capitalised
from game.editor.forms.node import Node
from game.editor.forms.sentences import ACTIONS, BLANKS, CONDITIONS
from game.editor.forms.templates import Inner, Sentence, Verb, sentence_for
from game.editor.forms.vocabulary import Vocabulary

_MOST_TOLD = 3  # of a list, since a row has no room for more
_DEEPEST = 8


def goal_summary(vocabulary: Vocabulary, goal: Node) -> tuple[str, str]:
    """A title, and a line under it."""
    words = capitalised(_told(vocabulary, goal, CONDITIONS))
    terms = BLANKS["optional"].words(vocabulary, goal)
    terms += f", by day {goal.text('last_day')}" if "last_day" in goal.data else ""
    return (goal.text("text"), f"{terms}: {words}") if goal.text("text") else (words, terms)


def hint_summary(vocabulary: Vocabulary, hint: Node) -> tuple[str, str]:
    terms = [f"on day {hint.text('day')}"] * ("day" in hint.data)
    if phase := hint.text("phase") or ("" if "when" in hint.data else "day"):
        terms.append(f"by {phase}")
    if "when" in hint.data:
        terms.append(f"while {_told(vocabulary, hint.inner('when'), CONDITIONS)}")
    if isinstance(hint.data.get("until"), dict):
        terms.append(f"until {_told(vocabulary, hint.inner('until'), CONDITIONS)}")
    elif "until" in hint.data:
        count = "" if hint.word("until") == "moved" else f"{BLANKS['count'].words(vocabulary, hint)} "
        terms.append(f"until {count}{BLANKS['short_until'].words(vocabulary, hint)}")
    return " ".join(hint.text("text").split()), capitalised(", ".join(terms))


def trigger_summary(vocabulary: Vocabulary, trigger: Node) -> tuple[str, str]:
    when = f"When {_told(vocabulary, trigger.inner('when'), CONDITIONS)}"
    actions = " and ".join(_told(vocabulary, action, ACTIONS) for action in trigger.items("do", "")[:_MOST_TOLD])
    return f"{trigger.text('name')}: {when}" if trigger.text("name") else when, actions


def _told(vocabulary: Vocabulary, node: Node, sentences: Sequence[Sentence], depth: int = 0) -> str:
    if (sentence := sentence_for(sentences, node)) is None or depth > _DEEPEST:
        return f"({node.text('kind') or 'no kind'}?)"
    words = []
    for piece in sentence.pieces(node):
        if isinstance(piece, Inner):
            inner = node.items(piece.key, "")[:_MOST_TOLD]
            words.append(f"({'; '.join(_told(vocabulary, each, CONDITIONS, depth + 1) for each in inner)})")
        elif isinstance(piece, str | Verb):
            words.append(piece if isinstance(piece, str) else piece.text)
        else:
            words.append(piece.words(vocabulary, node))
    return " ".join(words)
