"""How like a maze some tiles are, on the scale of the other evidence for a legend."""

import numpy as np

from hedgerow.drawing.tiles import FINISH, START, WALL
from hedgerow.engine.regions import label_regions
from hedgerow.formats import from_tiles
from hedgerow.grids import Square
from hedgerow.support.arrays import Array, Bytes, Ints


def likeness(tiles: Bytes, is_walled_in: bool) -> float:
    floor = tiles != WALL
    if not floor.any():
        return -20
    labels = label_regions(Square(*tiles.shape[::-1]).topology.graph(), floor.reshape(-1))[0]
    sizes, labels = np.bincount(labels[labels >= 0]), labels.reshape(tiles.shape)
    whole = sizes.max() / sizes.sum()
    score = np.interp(whole, (0.5, 1), (-1, 1)) - 4 * (floor.mean() < 0.12)
    starts, finishes = (set(labels[tiles == kind].tolist()) for kind in (START, FINISH))
    if starts and finishes:
        score += 3 if starts & finishes else -3
    elif _has_two_joined_doors(labels):
        score += 3
    elif not is_walled_in and labels[0, 0] == labels[-1, -1] >= 0:
        score += 5 * (not border(floor).all())
    else:
        is_scraps = whole <= 0.5 and len(sizes) > 2
        has_corner = floor[[0, -1], [0, -1]].any()
        score -= 4 * is_scraps if is_walled_in else 9 * is_scraps + 2 * (not has_corner)
    return float(score + 2 * (min(tiles.shape) > 3 and from_tiles.fits_lattice(tiles)))


def border(tiles: Array) -> Array:
    return np.concatenate((tiles[0], tiles[-1], tiles[1:-1, 0], tiles[1:-1, -1]))


def _has_two_joined_doors(labels: Ints) -> bool:
    doors = (rim := border(labels))[rim >= 0]
    return bool(len(doors) == 2 and doors[0] == doors[1] and (labels == doors[0]).sum() > 2)
