"""The page's frame and style, and text, tables and pictures as HTML."""

import base64
import io
from collections.abc import Iterable, Sequence
from html import escape

from PIL import Image

from game.base.arrays import Array
from game.base.problems import printable

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 1040px; margin: 2em auto; padding: 0 1em; color: #222a3c;
  background: #fff; overflow-wrap: break-word }
h1 { line-height: 1.2 } h2 { margin: 1.8em 0 .4em } h3 { margin: 1.4em 0 0 } h3 + p { margin: 0 0 .4em }
a { color: #2458b0 } img, figure > svg { width: 100%; display: block } img { border-radius: 8px }
image { image-rendering: pixelated } svg text { fill: #445 } figure { margin: 0 } figcaption, .note { color: #566 }
.row { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr)); gap: 1em 2em }
.verdict { background: #f2f5fa; border-radius: 8px; padding: .2em 1.2em } .verdict p:first-child { font-size: 1.2em }
.table { overflow-x: auto } table { border-collapse: collapse; font-variant-numeric: tabular-nums }
td, th { text-align: left; vertical-align: top; padding: .25em .7em; border-bottom: 1px solid #dde1e8 }
th { vertical-align: bottom } .figures td, .figures th { text-align: right } .figures td { white-space: nowrap }
.marked { background: #fff1d0; font-weight: 600 } polyline, line { fill: none; stroke-width: 2.5 }
.key { display: flex; flex-wrap: wrap; gap: .1em 1.1em; font-size: .9em; color: #566 }
.key svg { width: 1em; height: 1em; margin-right: .35em; vertical-align: -.12em }
@media (max-width: 600px) {
  table { font-size: 13px } td, th { padding: .25em .4em } ul { padding-left: 1em } h1 { font-size: 1.6em }
  .figures { font-size: 11px } .figures td, .figures th { padding: .3em .2em } .figures th { font-weight: 400 }
}
"""


def text(value: object) -> str:
    return escape(printable(str(value)))


def page(name: str, parts: Iterable[str]) -> str:
    head = f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{text(name)}: playtest</title>'
    viewport = '<meta name="viewport" content="width=device-width, initial-scale=1">'
    return "\n".join([head, viewport, f"<style>{_STYLE}</style>", *parts, "</html>\n"])


def table(heads: Sequence[str], rows: Sequence[Sequence[object]], figures: bool = False, marked: object = None) -> str:
    """The row whose first cell is `marked` stands out."""
    if not rows:
        return "<p>None.</p>"
    head = "".join(f"<th>{text(cell)}</th>" for cell in heads)
    body = "".join(
        f"<tr{' class=marked' * (row[0] == marked)}>{''.join(f'<td>{text(cell)}</td>' for cell in row)}</tr>"
        for row in rows
    )
    return f"<div class=table><table{' class=figures' * figures}><tr>{head}</tr>{body}</table></div>"


def png(pixels: Array) -> str:
    data = io.BytesIO()
    Image.fromarray(pixels).save(data, "PNG", compress_level=1)
    return "data:image/png;base64," + base64.b64encode(data.getvalue()).decode()
