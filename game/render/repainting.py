"""Repaints a window of the canvas on several threads, which can go on while Python does something else."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from threading import Semaphore

import numpy as np

from game.base.arrays import Array
from game.render.canvas import Backdrop, repaint
from game.render.pipeline import Pipeline
from game.render.raster import CELL, Buffers, Window
from game.render.shade import Shading
from game.render.threads import Work


class Repainting:
    """The window is cut into a slab of rows for each pipeline. Each is projected by one thread, and filled by all.

    Once this is made, all are projected. So the scene may change, and the other threads seldom need Python's lock.
    """

    def __init__(
        self,
        window: Window,
        project: Callable[[Pipeline, Window], None],
        pipelines: Sequence[Pipeline],
        paint: tuple[Buffers, Backdrop, Shading],
    ) -> None:
        left, top, right, bottom = window
        cuts = (top + (bottom - top) // CELL * part // len(pipelines) * CELL for part in range(len(pipelines) + 1))
        slabs = [(left, first, right, stop) for first, stop in pairwise(cuts) if first < stop]
        self._waiting = zip(pipelines, slabs, strict=False)
        self._project, self._pipelines, self._paint = project, pipelines, paint
        self._fillings: list[Callable[[Array], None]] = []
        self._projected = Semaphore(0)
        self._work = Work(self._take_part, len(slabs))
        self._project_slabs()
        for _ in slabs:
            self._projected.acquire()

    def finish(self) -> None:
        self._work.finish()

    def _take_part(self, thread: int) -> None:
        own = self._project_slabs()
        for filling in own:
            filling(self._pipelines[thread].spans)
        for filling in self._fillings:
            filling(self._pipelines[thread].spans)

    def _project_slabs(self) -> list[Callable[[Array], None]]:
        buffers, backdrop, shading = self._paint
        made: list[Callable[[Array], None]] = []
        for pipeline, slab in self._waiting:
            try:
                self._project(pipeline, slab)
                bands_taken = np.zeros(1, np.int64)
                made.append(partial(repaint, buffers, slab, pipeline.batch(), backdrop, shading, bands_taken))
                self._fillings.append(made[-1])
            finally:
                self._projected.release()
        return made
