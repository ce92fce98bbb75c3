import statistics
import time

import numpy as np


def milliseconds(action):
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def medians(rounds, *contenders, before_each_round=lambda: None, run=1):
    """Milliseconds for each, run turn about so that a busy moment slows them alike.

    With `run`, it is the median of the means of that many rounds, so that work done only now and then counts.
    """
    times = [[] for _ in contenders]
    for _ in range(rounds):
        before_each_round()
        for contender, taken in zip(contenders, times, strict=True):
            taken.append(milliseconds(contender))
    return [statistics.median(np.reshape(taken, (-1, run)).mean(axis=1).tolist()) for taken in times]


def ratio(key, ours, theirs, note=""):
    return key, theirs / ours, f"{ours:.2f} ms against {theirs:.2f} ms" + f", {note}" * bool(note)
