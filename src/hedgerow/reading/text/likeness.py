"""How like a maze some tiles are, on the scale of the other evidence for a legend."""

import numpy as np

from hedgerow.drawing.tiles import FINISH, START, WALL
from hedgerow.engine.regions import label_regions
from hedgerow.grids import Square
from hedgerow.reading import from_tiles
from hedgerow.support.arrays import Array, Bytes, Ints


def likeness(tiles: Bytes, is_walled_in: bool) -> float:
    floor = tiles != WALL
    if not floor.any():
        return -20
    labels = label_regions(Square(*tiles.shape[::-1]).topology.graph(), floor.reshape(-1))[0]
    sizes, labels = np.bincount(labels[labels >= 0]), labels.reshape(tiles.shape)
    whole = sizes.max() / sizes.sum()
    score = np.interp(whole, (0.5, 1), (-1, 1))
    if floor.mean() < 0.12:
        score -= 4
    starts, finishes = (set(labels[tiles == kind].tolist()) for kind in (START, FINISH))
    if starts and finishes:
        score += 3 if starts & finishes else -3
    elif _has_two_joined_doors(labels):
        score += 3
    elif not is_walled_in and labels[0, 0] == labels[-1, -1] >= 0:
        if not border(floor).all():
            score += 5
    else:
        if whole <= 0.5 and len(sizes) > 2:  # the floor is in scraps
            score -= 4 if is_walled_in else 9
        has_corner = floor[[0, -1], [0, -1]].any()
        if not is_walled_in and not has_corner:
            score -= 2
    if min(tiles.shape) > 3 and from_tiles.fits_lattice(tiles):
        score += 2
    return float(score)


def border(tiles: Array) -> Array:
    return np.concatenate((tiles[0], tiles[-1], tiles[1:-1, 0], tiles[1:-1, -1]))


def _has_two_joined_doors(labels: Ints) -> bool:
    rim = border(labels)
    doors = rim[rim >= 0]
    return bool(len(doors) == 2 and doors[0] == doors[1] and (labels == doors[0]).sum() > 2)
