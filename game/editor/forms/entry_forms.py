"""The form of one raid, goal, hint or trigger."""

from game.editor.forms.node import Node
from game.editor.forms.sentence_form import Position, kind_options, show_list, show_pieces, show_sentence
from game.editor.forms.sentences import ACTIONS, BLANKS, CONDITIONS, RAID
from game.editor.forms.sheet import Sheet
from game.ui import theme
from game.ui.inputs.drop_down import Option


def show_raid(sheet: Sheet, raid: Node) -> None:
    for line in RAID:
        sheet.paragraph()
        show_pieces(sheet, raid, list(line.pieces(raid)))
    sheet.stray_keys(raid, [key for line in RAID for key in line.keys(sheet.vocabulary)])


def show_goal(sheet: Sheet, goal: Node) -> None:
    show_sentence(sheet, goal, CONDITIONS, Position(is_goal=True))


def show_hint(sheet: Sheet, hint: Node) -> None:
    sheet.paragraph()
    phase = BLANKS["phase" if "when" in hint.data else "usual_phase"]
    show_pieces(sheet, hint, [BLANKS["hint_text"], "On day", BLANKS["any_day"], phase])
    _show_optional_condition(sheet, hint, "when", "While", "no matter what")
    if isinstance(hint.data.get("until", {}), dict):
        _show_optional_condition(sheet, hint, "until", "Until", "it is dismissed")
    else:
        sheet.paragraph(above=3)
        sheet.flow.words("Until", theme.BRASS, bold=True)
        count = [] if hint.word("until") == "moved" else [BLANKS["count"]]
        show_pieces(sheet, hint, [*(["the town has"] if count else []), *count, BLANKS["short_until"]])
    sheet.stray_keys(hint, ("text", "day", "phase", "when", "until", "count"))


def _show_optional_condition(sheet: Sheet, hint: Node, key: str, lead: str, absent: str) -> None:
    node = hint.inner(key, lead)
    if key in hint.data:
        show_sentence(sheet, node, CONDITIONS, Position(lead, removable=True))
        return
    sheet.paragraph(above=3)
    sheet.flow.words(lead, theme.BRASS, bold=True)
    if chosen := sheet.choice(node.field("kind"), Option(absent), lambda: kind_options(CONDITIONS)):
        table, elsewhere = chosen.value.started(sheet.vocabulary, node)
        sheet.write(node.field("kind"), elsewhere | {node.path: table})


def show_trigger(sheet: Sheet, trigger: Node) -> None:
    sheet.paragraph()
    show_pieces(sheet, trigger, ["Name", BLANKS["name"], BLANKS["repeat"]])
    show_sentence(sheet, trigger.inner("when", "When"), CONDITIONS, Position("When"))
    show_list(sheet, trigger, "do", "Action ", ACTIONS, ("then", "and"))
    sheet.stray_keys(trigger, ("name", "repeat", "when", "do"))
