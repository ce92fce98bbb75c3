import statistics
import time


def medians(rounds, *contenders):
    """Milliseconds for each, run turn about so that a busy moment slows them alike."""
    times = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, taken in zip(contenders, times, strict=True):
            start = time.perf_counter()
            contender()
            taken.append((time.perf_counter() - start) * 1000)
    return [statistics.median(taken) for taken in times]
