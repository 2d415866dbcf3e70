"""A photograph's main edges, as slits in an outline. Contour cells then flow along them."""

import numpy as np

from hedgerow.shaping.portrait.tones import PIXELS_A_CELL
from hedgerow.support.arrays import Array, Bools, Floats, Ints

_WEAKEST_EDGE, _STRONG_EDGE = 0.024, 0.05  # in grey, against what lies beside it
_LEAST_SQUARELY = 0.35  # a cosine, squared: a row or a column finds the lines that it crosses so
# In cells:
_BLUR = 0.65
_SHORTEST_EDGE = 4
_CLEAR_OF_THE_FRAME = 2
_BETWEEN_GAPS, _GAP = 22, 2.0
_WIDEST_CHINK = 0.6
_SMALLEST_PART = 1  # squared


def slit_outline(greys: Floats, shape: tuple[int, int]) -> Bools:
    """An outline that fills `shape`, and is in one piece, with a slit a pixel wide at each edge."""
    from scipy import ndimage

    pitch = shape[1] * PIXELS_A_CELL // greys.shape[1]
    is_edge, depths = _dark_lines(greys, shape)
    is_edge &= _inside_the_frame(shape, _CLEAR_OF_THE_FRAME * pitch)
    edges, count = ndimage.label(is_edge)
    pixels = np.flatnonzero(is_edge)
    owners, strengths = edges.flat[pixels], depths.flat[pixels]
    lengths = np.bincount(owners, minlength=count + 1)
    strong = np.bincount(owners, strengths > _STRONG_EDGE, count + 1)
    is_kept = ((lengths >= _SHORTEST_EDGE * pitch) & (strong >= 2 * pitch))[owners]
    is_edge.flat[pixels[~is_kept]] = False
    gaps = _gaps(pixels[is_kept], owners[is_kept], strengths[is_kept], shape, pitch)
    return _in_one_piece(~_without_chinks(is_edge, pitch) | gaps, depths, pitch)


def _dark_lines(greys: Floats, shape: tuple[int, int]) -> tuple[Bools, Array]:
    """The lines that are darker than what lies beside them, and by how much each pixel is.

    They run down the middle of a thin feature, such as a mouth, and along the dark side of an
    edge. That is where a wall's ink belongs.
    """
    from scipy.ndimage import gaussian_filter

    blur = _BLUR * PIXELS_A_CELL
    depths = gaussian_filter(greys, 2 * blur) - gaussian_filter(greys, blur)
    down, across = np.gradient(depths)
    (bend_down, twist), bend_across = np.gradient(down), np.gradient(across, axis=1)
    angle = np.arctan2(-2 * twist, bend_down - bend_across) / 2  # of the way over a line
    rise = down * np.sin(angle) + across * np.cos(angle)

    depths = _enlarged(depths, shape)
    lines = np.zeros(shape, bool)
    for part, turn in ((np.sin(angle), np.asarray), (np.cos(angle), np.transpose)):
        is_rising = turn(_enlarged(rise * part, shape) > 0)
        is_crossed = turn(_enlarged(part**2, shape) > _LEAST_SQUARELY)
        turn(lines)[1:] |= is_rising[:-1] & ~is_rising[1:] & is_crossed[1:]
    return _without_diagonals(lines & (depths > _WEAKEST_EDGE)), depths


def _without_diagonals(lines: Bools) -> Bools:
    """Lines with a pixel added wherever two of theirs touch only at a corner."""
    joined = lines.copy()
    for old, new in ((lines, joined), (lines[:, ::-1], joined[:, ::-1])):
        new[:-1, 1:] |= old[:-1, :-1] & old[1:, 1:] & ~old[1:, :-1]
    return joined


def _enlarged(field: Floats, shape: tuple[int, int]) -> Array:
    from PIL import Image

    picture = Image.fromarray(field.astype(np.float32))
    return np.asarray(picture.resize(shape[::-1], Image.Resampling.BILINEAR))


def _rim(area: Bools) -> Bools:
    """The pixels of an area that touch what is outside it, even at a corner."""
    inner = area.copy()
    for turned in (inner, inner.T):
        turned[1:-1] = turned[:-2] & turned[1:-1] & turned[2:]
    return area & ~inner


def _inside_the_frame(shape: tuple[int, int], margin: int) -> Bools:
    inside = np.zeros(shape, bool)
    inside[margin:-margin, margin:-margin] = True
    return inside


def _gaps(
    pixels: Ints, owners: Ints, strengths: Array, shape: tuple[int, int], pitch: int
) -> Bools:
    """Ways through long edges, each at the faintest place in a square of the picture."""
    rows, columns = np.divmod(pixels, shape[1])
    side = _BETWEEN_GAPS * pitch
    stretches = np.column_stack((owners, rows // side, columns // side))
    order = np.argsort(strengths, kind="stable")
    _, faintest, lengths = np.unique(stretches[order], True, return_counts=True, axis=0)
    return _discs(pixels[order[faintest[lengths > side // 2]]], shape, pitch)


def _discs(pixels: Ints, shape: tuple[int, ...], pitch: int) -> Bools:
    """A gap's disc round each of these pixels."""
    from PIL import Image, ImageDraw

    discs = Image.new("1", (shape[1], shape[0]))
    for pixel in pixels.tolist():
        ImageDraw.Draw(discs).circle(divmod(pixel, shape[1])[::-1], _GAP * pitch / 2, fill=1)
    return np.array(discs, bool)


def _without_chinks(slits: Bools, pitch: int) -> Bools:
    """The slits, joined wherever no pen could pass between them."""
    from scipy.ndimage import binary_closing

    length = round(_WIDEST_CHINK * pitch) | 1
    slant = np.eye(round(length / np.sqrt(2)) | 1, dtype=bool)
    lines = np.ones((1, length), bool), np.ones((length, 1), bool), slant, slant[::-1]
    return _without_diagonals(np.any([binary_closing(slits, line) for line in lines], axis=0))


def _in_one_piece(outline: Bools, depths: Array, pitch: int) -> Bools:
    """The outline with a gap into each part that slits cut off. Mere pockets are filled."""
    from scipy import ndimage

    while True:
        parts = ndimage.label(outline)[0]
        outline = outline & (np.bincount(parts.ravel()) >= _SMALLEST_PART * pitch**2)[parts]
        outline |= parts == parts[0, 0]
        rim = np.flatnonzero(_rim(outline & (parts != parts[0, 0])))
        if not len(rim):
            return outline
        rim = rim[np.argsort(depths.flat[rim], kind="stable")]
        faintest = rim[np.unique(parts.flat[rim], return_index=True)[1]]
        outline |= _discs(faintest, outline.shape, pitch)
