"""Stands in for a playtest's processes: one question is answered in each frame."""

import pickle

from game.design.playtester.playtester import reply


class InlinePlaytests:
    def __init__(self, work=reply):
        self._work = work
        self._asked = None

    @property
    def free(self):
        return self._asked is None

    def ask(self, *arguments):
        self._asked = pickle.dumps(arguments)

    def collect(self, timeout):
        asked, self._asked = self._asked, None
        return [pickle.loads(pickle.dumps(self._work(*pickle.loads(asked))))] if asked else []

    def close(self):
        pass
