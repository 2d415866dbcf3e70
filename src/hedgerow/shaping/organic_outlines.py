"""From a figure to the outline that organic cells fill."""

import math
from collections.abc import Sequence

import numpy as np

from hedgerow.grids import Square
from hedgerow.grids.organic import Organic, pixels_for
from hedgerow.grids.organic.layout import Paving
from hedgerow.shaping import outlines, stencil
from hedgerow.support import bit_codes, limits
from hedgerow.support.arrays import Bools, Ints
from hedgerow.support.errors import MazeError, too_fine
from hedgerow.support.messages import Message

_MOST_LOST = 0.05  # of a figure, in specks too small for a cell
_PIXELS_TO_SPARE = 1  # in a bridge's width, since a slanting line is drawn a little thinner


def of_shape(kind: type[Organic], name: str, width: int, height: int | None) -> Organic:
    """The organic grid in a named shape. Recipes give only the name, so they depend on this."""
    height, shape, rows = _frame(width, height, outlines.proportion(name))
    with limits.lifted(limits.CELLS):  # these are pixels
        figure = outlines.cells_inside(name, Square(shape[1], rows)).reshape(rows, -1)
    return kind(width, height, outline=bit_codes.encode(_centred(figure, shape)))


def of_figure(
    kind: type[Organic],
    ink: Bools,
    width: int,
    height: int | None,
    islands: str | None,
    bridges: Sequence[Ints] = (),
) -> Organic:
    """The organic grid in a figure. `bridges` are lines over the ink, which become ways through."""
    from PIL import Image, ImageDraw, ImageFilter

    height, shape, rows = _frame(width, height, len(ink) / ink.shape[1])
    smooth = Image.fromarray(ink * np.uint8(255)).resize(
        (shape[1], rows), Image.Resampling.BILINEAR
    )
    times = shape[1] / ink.shape[1]
    if times > 1:  # a small picture's pixels are not its edge
        smooth = smooth.filter(ImageFilter.GaussianBlur(min(1.3 * times, shape[1] / width / 8)))
    picture = Image.fromarray(np.asarray(smooth) > 127)
    paving = kind.paving
    narrowest = paving.narrowest / 100 * paving.corridor(shape[1] // width)
    for bridge in bridges:
        points = (bridge * (times, rows / len(ink))).astype(int)
        thickness = math.ceil(narrowest * paving.bridge) + _PIXELS_TO_SPARE
        stencil.draw_line(ImageDraw.Draw(picture), points, thickness)
    figure = _centred(np.array(picture, bool), shape)
    if islands != "largest":
        figure = bridged(figure, width, kind.paving)
    if not figure.any():
        raise figure_too_fine(width)
    return kind(width, height, outline=bit_codes.encode(figure))


def band_of(ink: Bools, width: int, height: int) -> tuple[float, float]:
    """The top and the depth of the ink on the grid from `of_figure`, as shares of its height."""
    _, (all_rows, _), rows = _frame(width, height, len(ink) / ink.shape[1])
    return (all_rows - rows) // 2 / all_rows, rows / all_rows


def _frame(width: int, height: int | None, proportion: float) -> tuple[int, tuple[int, int], int]:
    """The height, the shape in pixels, and the figure's rows. Another height stretches it."""
    usual = max(math.ceil(width * proportion - 1e-9), 1)
    height = height or usual
    shape = pixels_for(width, height)
    rows = shape[0]
    if height == usual:
        rows = min(max(round(shape[1] * proportion), 1), rows)
    return height, shape, rows


def _centred(figure: Bools, shape: tuple[int, int]) -> Bools:
    spare = shape[0] - len(figure)
    return np.pad(figure, ((spare // 2, spare - spare // 2), (0, 0)))


def figure_too_fine(width: int) -> MazeError:
    return too_fine(Message("the figure is too fine for cells of this size"), "width", width)


def bridged(figure: Bools, width: int, paving: Paving) -> Bools:
    """The figure, with a way wide enough for a pencil between any two of its thick parts."""
    from PIL import Image, ImageDraw
    from scipy import ndimage

    pitch = paving.corridor(figure.shape[1] // width)
    radius = paving.narrowest / 200 * pitch
    depth = np.asarray(ndimage.distance_transform_edt(np.pad(figure, 1)))[1:-1, 1:-1]
    cores, count = ndimage.label(depth > radius)
    pieces = ndimage.label(figure)[0]
    # A core that is a mere speck is the tip of a tail, unless it is all that its piece has.
    owners, areas = np.zeros(count, int), np.bincount(cores.ravel())[1:]
    owners[cores[cores > 0] - 1] = pieces[cores > 0]
    is_kept = (areas >= pitch**2 / 8) | (np.bincount(owners)[owners] == 1)
    kept_pieces = np.isin(pieces, owners[is_kept])
    if not is_kept.any() or kept_pieces.sum() < (1 - _MOST_LOST) * figure.sum():
        raise figure_too_fine(width)
    on_rim = np.append(False, is_kept)[cores] & (depth <= radius + 1.5)
    picture = Image.fromarray(kept_pieces)
    for line in shortest_links(np.argwhere(on_rim)[:, ::-1], cores[on_rim]):
        ImageDraw.Draw(picture).line(line, 1, round(2 * radius * paving.bridge))
    return np.array(picture, bool)


def shortest_links(points: Ints, parts: Ints) -> list[list[int]]:
    """Lines that join all the parts, by Prim's algorithm. Of equal ones, the lowest is taken."""
    if not np.ptp(parts):  # as is usual, which spares a slow import
        return []
    from scipy.spatial import KDTree

    gaps, nearest = np.full(len(points), np.inf), np.zeros_like(points)
    sizes = np.bincount(parts)
    is_joined = newest = parts == sizes.argmax()
    links = []
    while not is_joined.all():
        lengths, found = map(np.asarray, KDTree(points[newest]).query(points))
        is_a_dot = 4 * newest.sum() < sizes.max()
        if is_a_dot:  # dots hang on their letter, not on each other
            lengths = 2 * lengths
        is_nearer = lengths < gaps
        gaps[is_nearer], nearest[is_nearer] = lengths[is_nearer], points[newest][found[is_nearer]]
        best = np.where(is_joined, np.inf, gaps - 1e-3 * points[:, 1]).argmin()
        links.append([*nearest[best].tolist(), *points[best].tolist()])
        newest = parts == parts[best]
        is_joined = is_joined | newest
    return links
