"""Stands in for the background process, so that a test neither waits for one to start nor depends on its pace."""

import pickle


class InlineWorkers:
    free = True

    def __init__(self):
        self._answers = []

    def ask(self, function, arguments):
        pickle.dumps((function, arguments))  # as a process would need
        try:
            self._answers.append((pickle.loads(pickle.dumps(function(*arguments))), None))
        except Exception as error:
            self._answers.append((None, error))

    def collect(self, timeout):
        answers, self._answers = self._answers, []
        return answers

    def close(self):
        pass
