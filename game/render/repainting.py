"""Repaints a window of the canvas on several threads, which can go on while Python does something else."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from game.render.canvas import Backdrop, repaint
from game.render.pipeline import Pipeline
from game.render.raster import CELL, Buffers, Window
from game.render.shade import Shading
from game.render.threads import Threads, Work

_LEAST_SLAB = 20_000  # triangles; with fewer, threads lose more in passing Python's lock than they gain


def begin_repainting(
    window: Window,
    project: Callable[[Pipeline, Window], None],
    paint: tuple[Buffers, Backdrop, Shading],
    threads: Threads,
    pipelines: Sequence[Pipeline],
    expected_triangles: float,
) -> tuple[Work, int]:
    """Projects it, in at most a slab of rows for each pipeline, and counts the triangles.

    What is left needs no scene, and hardly any Python.
    """
    left, top, right, bottom = window
    cells = (bottom - top) // CELL
    count = max(min(int(expected_triangles // _LEAST_SLAB), len(pipelines), cells), 1) if threads.count > 1 else 1
    cuts = (top + cells * part // count * CELL for part in range(count + 1))
    slabs = [(left, first, right, stop) for first, stop in pairwise(cuts)]
    buffers, backdrop, shading = paint
    fillings: list[Callable[..., None]] = []

    def project_slab(thread: int, number: int) -> None:
        project(pipelines[number], slabs[number])
        batch, bands_taken = pipelines[number].batch(), np.zeros(1, np.int64)
        fillings.append(partial(repaint, buffers, slabs[number], batch, backdrop, shading, bands_taken))

    def fill(thread: int) -> None:
        first = thread % count
        for filling in fillings[first:] + fillings[:first]:
            filling(pipelines[thread].spans)

    threads.share(project_slab, range(count))
    return Work(fill, threads.worth(area_of(window))), sum(pipeline.count for pipeline in pipelines[:count])


def area_of(window: Window) -> int:
    return (window[2] - window[0]) * (window[3] - window[1])
