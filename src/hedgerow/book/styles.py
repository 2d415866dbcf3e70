"""The kinds of maze in a book, and the sizes at which each is legible and fits the page."""

from dataclasses import dataclass, field
from itertools import product

from hedgerow.book.layout import LABEL, Layout
from hedgerow.generation import recipe
from hedgerow.grids import GRIDS, WAYS, Admit, Grid
from hedgerow.shaping import outlines
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values

OWN_FIGURES = ("mask", "text", "reveal", "reveal_mask")
RECTANGLE = "rectangle"
SHAPES = (RECTANGLE, *outlines.OUTLINES)

# In an order that keeps neighbours unlike, with the least width at which each shape is clear.
_VARIETY = (
    ("square", RECTANGLE, 3),
    ("polar", RECTANGLE, 3),
    ("square", "heart", 13),
    ("hex", "hexagon", 5),
    ("triangle", "triangle", 9),
    ("square", "circle", 14),
    ("hex", RECTANGLE, 4),
    ("hex", "star", 17),
    ("square", "diamond", 11),
    ("triangle", "hexagon", 11),
    ("hex", "heart", 14),
    ("triangle", RECTANGLE, 7),
    ("hex", "circle", 11),
    ("square", "star", 23),
)
_USUAL_GRIDS = tuple(dict.fromkeys(grid for grid, _, _ in _VARIETY))
_LEAST_WIDTH = {shape: width for _, shape, width in _VARIETY}
_TALLEST = 1.45
_WIDEST = 400


@dataclass
class Style:
    options: Values  # for `generate`, without a size
    proportion: float | None  # of a plain rectangle; a mask keeps its own
    sizes: list[Values] = field(default_factory=list)  # those that work, smallest first
    cell_counts: list[int] = field(default_factory=list)

    def size_for(self, width: int) -> Values:
        kind = GRIDS[self.options["grid"]]
        height = max(kind.height_for(width, self.proportion), 2) if self.proportion else None
        if height and self.options.get("wrap") == "torus":
            height += height % 2
        return {"width": width, "height": height}

    def grid(self, size: Values, admit: Admit | None = None) -> Grid:
        return recipe.resolve(self.options | size, admit).grid


class _TooLargeError(Exception):
    """A grid does not fit the page."""


def choose_styles(wanted: Values, algorithms: tuple[str, ...], layout: Layout) -> list[Style]:
    """The styles that the user's choices allow; those that do not fit have no sizes."""
    slot = layout.puzzle_slots(1)[0].below(LABEL)
    proportion = min(max(slot.height / max(slot.width, 1), 1 / _TALLEST), _TALLEST)
    fixed = {name: wanted[name] for name in ("width", "height") if wanted[name]}
    styles, refusal = [], None

    def admit(grid: Grid) -> None:
        if not layout.fits(grid):
            raise _TooLargeError

    for options, least in _variety(wanted):
        plain = set(options) == {"grid"}
        if len(algorithms) == 1:
            options["algorithm"] = algorithms[0]
        options |= {way.name: wanted[way.name] for way in WAYS if wanted[way.name] != way.default}
        side_by_side = wanted["floors"] if wanted["floors"] <= 3 else 1
        style = Style(options, min(proportion * side_by_side, 2) if plain else None)
        sizes = [fixed] if fixed else map(style.size_for, _widths(least))
        usable = False
        for size in sizes:
            try:
                grid = style.grid(size, admit)
            except _TooLargeError:
                usable = True
                break
            except MazeError as error:  # too fine at this size, or no grid for this algorithm
                refusal = error
                continue
            usable = True
            style.sizes.append(size)
            style.cell_counts.append(grid.cell_count)
        if options.keys() & {"reveal", "reveal_mask"} and not fixed:
            _keep_clearest(style)
        if usable:
            styles.append(style)
        elif refusal and options.keys() & OWN_FIGURES:
            raise refusal
    if refusal and not styles:
        raise refusal
    return styles


def _keep_clearest(style: Style) -> None:
    """A hidden picture takes its usual size, or the nearest that fits, whatever the level."""
    usual = style.grid({}).width
    last = max(sum(size["width"] <= usual for size in style.sizes), 1)
    style.sizes, style.cell_counts = (
        style.sizes[last - 1 : last],
        style.cell_counts[last - 1 : last],
    )


def _widths(least: int) -> list[int]:
    """Every small width, then ever larger steps."""
    widths = [least]
    while widths[-1] < _WIDEST:
        widths.append(widths[-1] + 1 + widths[-1] // 40)
    return widths


def _variety(wanted: Values) -> list[tuple[Values, int]]:
    grids, shapes = wanted["grid"], wanted["shape"]
    own: list[Values] = [
        {"mask": mask, "invert": wanted["invert"]} for mask in wanted["mask"] or ()
    ]
    own += [{"text": text, "font": wanted["font"]} for text in wanted["text"] or ()]
    own += [{"reveal": text, "font": wanted["font"]} for text in wanted["reveal"] or ()]
    own += [{"reveal_mask": mask} for mask in wanted["reveal_mask"] or ()]
    found = [
        (o | {"grid": grid}, 30 if "reveal_mask" in o else 12)
        for grid, o in product(grids or ("square",), own)
    ]
    if shapes:
        lattices = [name for name in _USUAL_GRIDS if GRIDS[name].has_columns]
        kinds = [(g, s, _LEAST_WIDTH[s]) for g, s in product(grids or lattices, shapes)]
    elif wanted["wrap"]:  # an outline would hardly reach its seams
        kinds = [] if own else [(name, RECTANGLE, 4) for name in grids or ("square", "hex")]
    else:
        kinds = [] if own else [kind for kind in _VARIETY if kind[0] in (grids or _USUAL_GRIDS)]
        unusual = [] if own else [name for name in grids or () if name not in _USUAL_GRIDS]
        kinds += [
            (g, s, _LEAST_WIDTH[s]) for g, s in product(unusual, (RECTANGLE, "heart", "circle"))
        ]
    for grid, shape, least in kinds:
        least = min(least, 7) if GRIDS[grid].takes_any_outline else least
        found.append(({"grid": grid} | ({} if shape == RECTANGLE else {"shape": shape}), least))
    return found
