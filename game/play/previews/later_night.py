"""The routes of a later night, through the town as it stands."""

from functools import partial

from game.base.sliced_job import SlicedJob
from game.play.outlook import is_large
from game.scene.preview import Preview
from game.scene.routes import Routes
from game.scene.tags import coming_tags
from game.sim.world import World


class LaterNightPreview:
    """In a large game it is worked out in slices, and until then the map stays as it is."""

    def __init__(self) -> None:
        self.night: int | None = None  # the one that is pointed at
        self._key: object = None
        self._shown: Preview | None = None
        self._job: SlicedJob[Preview] | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    def of(self, world: World) -> Preview | None:
        key = (world.layout, self.night) if self.night and self.night > world.day else None
        if key != self._key:
            self.drop()
            self._key = key
            if key and is_large(world, key[1]):
                self._job = SlicedJob(partial(_preview, world.for_another_thread(), key[1]))
            elif key:
                self._shown = _preview(world, key[1])
        return self._shown

    def work(self, seconds: float) -> None:
        if self._job:
            self._job.advance(seconds)
            if self._job.done:
                self._shown, self._job = self._job.result(), None

    def drop(self) -> None:
        if self._job:
            self._job.drop()
        self._key = self._shown = self._job = None


def _preview(world: World, night: int) -> Preview:
    return Preview(routes=Routes.of(world.layout, night), tags=coming_tags(world, night), hides_day_tags=True)
