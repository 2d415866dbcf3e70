"""How well many seeded mazes agree with the probabilities that a definition gives."""

from collections import Counter

import numpy as np
from scipy.stats import chisquare

import hedgerow

SAMPLES = 150_000


def chance_of_sample(expected, width, height, **options):
    batch = hedgerow.generate_batch(SAMPLES, width, height, seed=1, workers=1, **options)
    cells = batch.cells.reshape(SAMPLES, -1)
    _, firsts, counts = np.unique(cells.view(f"V{cells.shape[1]}"), True, return_counts=True)
    seen = Counter()
    for first, count in zip(firsts.tolist(), counts.tolist(), strict=True):
        seen[frozenset(map(tuple, batch[first].passages().tolist()))] = count
    if not seen.keys() <= expected.keys():
        return 0
    bins = Counter(), Counter()
    for maze, chance in expected.items():
        key = maze if chance * SAMPLES >= 8 else "rare"
        bins[0][key] += seen[maze]
        bins[1][key] += chance * SAMPLES
    return chisquare(*(list(one.values()) for one in bins)).pvalue
