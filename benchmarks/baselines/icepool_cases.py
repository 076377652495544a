"""Solves one case with Icepool: python icepool_cases.py CASE

Prints the seconds that the solve took, without the import, and then each
measure's mean as a fraction. Icepool caches what it has worked out, so each
run is a process of its own.
"""

import sys
import time

from icepool import Die, Vector, d


def threes(count):
    """Score and Trouble together, with advantage: 3 to 6 score, 1 and 2 are Trouble."""
    die = Die([Vector((face, 0)) if face >= 3 else Vector((0, 1)) for face in range(1, 7)])
    both = count @ die
    return [both.marginals[0], both.marginals[1]]


CASES = {
    "100d6": lambda: [100 @ d(6)],
    "100d100": lambda: [100 @ d(100)],
    "100d10kh50": lambda: [d(10).highest(100, 50)],
    "100d20kh50": lambda: [d(20).highest(100, 50)],
    "50d100kh25": lambda: [d(100).highest(50, 25)],
    "40-threes": lambda: threes(40),
}

start = time.perf_counter()
measures = CASES[sys.argv[1]]()
seconds = time.perf_counter() - start
print(seconds, *(measure.mean() for measure in measures))
