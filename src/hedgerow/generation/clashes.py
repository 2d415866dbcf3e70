"""Every pair of options that cannot be given together, and why.

The refusals, the page's behaviour and the table in docs/reference.md all come from here.
"""

from collections.abc import Callable

from hedgerow.algorithms import ALGORITHMS
from hedgerow.analysis import endpoints
from hedgerow.designs import tasks
from hedgerow.designs.expert import EXPERT
from hedgerow.generation.options import SHAPING, TUNING
from hedgerow.grids import GRIDS, WAYS, Grid
from hedgerow.shaping.outlines import OUTLINES
from hedgerow.solvers.spec import KNOWS_ONLY_WALLS
from hedgerow.support.clashing import Clash, Side, Table, among, given
from hedgerow.support.messages import Mention, Message

OWN_ALGORITHM = "own"  # stands for a user's function
# Not an option: until an outline is laid out, it is taken to cover the whole grid.
FILLS_THE_GRID = "fills_the_grid"


def _grids_without(ability: Callable[[type[Grid]], bool]) -> Side:
    return Side("grid", tuple(name for name, grid in GRIDS.items() if not ability(grid)))


def _lays_the_solution(designs: list[Side], other: str) -> Clash:
    reason = Message("it lays the solution itself, so it takes no {other}", other=Mention(other))
    return Clash(designs, given(other), reason)


_FLOORS, _TORUS = Side("floors", off=1), Side("wrap", ("torus",))
_NOT_SQUARE = _grids_without(lambda grid: grid.has_tiles)
_OUTLINE = given("shape", "mask", "text", "picture", "photo")
_PICTURE = given("reveal", "reveal_mask")
_TASK = given(*tasks.NAMES)
_EXPERT, _OWN = Side("difficulty", (EXPERT,)), Side("algorithm", (OWN_ALGORITHM,))
_BY_ROWS = Side("algorithm", tuple(name for name, one in ALGORITHMS.items() if one.needs_rectangle))
_FOR_ANY_GRID = [name for name in ALGORITHMS if name not in _BY_ROWS.values]
_NEEDS_A_RECTANGLE = Message(
    "that algorithm needs a plain, full rectangle of square cells; these work here: {others}",
    others=_FOR_ANY_GRID,
)
_NEEDS_ITS_WALLS = Message("a photograph needs plain walls all over, with room to swell")
_NOT_ON_ITS_OWN_CELLS = Message("a picture's own cells do not allow it; try {@grid=square}")
_ONE_TASK = Message("a maze has one task, though keys and treasures go together")

MAZE = Table(
    *among(_OUTLINE, Message("a maze has one outline, so give only one of them")),
    Clash(
        [Side("shape", tuple(OUTLINES))],
        [_grids_without(lambda grid: grid.has_columns or grid.takes_any_outline)],
        Message("that grid takes no shape by name, but it takes an emoji or a picture"),
    ),
    Clash(
        given("weave"),
        [_NOT_SQUARE, Side("wrap")],
        Message("a weave needs square cells, and no {@wrap}"),
    ),
    Clash(
        given("picture", "photo"),
        [_grids_without(lambda grid: not grid.is_round), Side("wrap"), _FLOORS],
        Message("a picture needs one flat maze, in its own outline"),
    ),
    Clash(given("photo"), [*given("weave", "prune"), *_PICTURE, *_TASK], _NEEDS_ITS_WALLS),
    Clash(
        given("picture", "photo"),
        [Side("rooms"), Side("scan", ("columns",))],
        _NOT_ON_ITS_OWN_CELLS,
        unless="grid",
    ),
    Clash(given("picture"), given("weave"), _NOT_ON_ITS_OWN_CELLS, unless="grid"),
    Clash(given("weave"), [_FLOORS], Message("a maze can have only one of them")),
    Clash(
        given("wrap"),
        [_grids_without(lambda grid: grid.can_wrap)],
        Message("wrapping needs square or hex cells"),
    ),
    Clash(
        given("rooms"),
        [_grids_without(lambda grid: grid.has_rooms), Side("weave")],
        Message("rooms need rows of plain cells"),
    ),
    Clash([_BY_ROWS], [_NOT_SQUARE, *given("weave", "wrap"), _FLOORS], _NEEDS_A_RECTANGLE),
    Clash([_BY_ROWS], _OUTLINE, _NEEDS_A_RECTANGLE, unless=FILLS_THE_GRID),
    Clash(
        [Side("scan", ("columns",))],
        [_grids_without(lambda grid: grid.has_columns)],
        Message("that grid has no columns; use {@scan=rows}"),
    ),
    Clash(
        given("endpoints"),
        given("start", "finish"),
        Message("give either a way to choose the ends or your own, not both"),
    ),
    Clash(
        [Side("endpoints", ("across", "border"))],
        [_TORUS],
        Message("a torus has no edge; try {@endpoints=longest}"),
    ),
    *among(_PICTURE, Message("a solution draws one picture, so give only one")),
    _lays_the_solution([*_PICTURE, _EXPERT], "loops"),
    _lays_the_solution([*_PICTURE, _EXPERT], "rooms"),
    _lays_the_solution(_PICTURE, "difficulty"),
    Clash(
        _PICTURE,
        [_BY_ROWS],
        Message(
            "a hidden picture needs an algorithm for any outline; it works with these: {others}",
            others=_FOR_ANY_GRID,
        ),
    ),
    Clash(
        _PICTURE,
        [Side("weave"), _FLOORS, _TORUS],
        Message("a hidden picture needs one flat floor with an edge, to be seen whole"),
    ),
    Clash(
        given("reveal"),
        given("text"),
        Message("hidden words fit within letters only at a great {@width}, which you must give"),
        unless="width",
    ),
    Clash(
        _PICTURE,
        [Side("endpoints", ("border", "longest", "random"))],
        Message("a hidden picture needs ends that are known beforehand; try {@endpoints=across}"),
        unless="designed_for",
    ),
    Clash(
        given("prune"),
        [*_PICTURE, *given("difficulty", "weave")],
        Message("filling in dead ends would spoil it; give only one"),
    ),
    Clash(
        given("prune"), [_FLOORS], Message("pruning works on one floor, as all share an outline")
    ),
    Clash(
        [*_PICTURE, _EXPERT, *given("prune", "unsolvable"), *_TASK],
        [_OWN],
        Message("such a puzzle works only with the built-in algorithms"),
    ),
    Clash(given("hazards"), given("keys", "treasures"), _ONE_TASK),
    Clash(given("starts"), given("keys", "treasures", "hazards"), _ONE_TASK),
    Clash(
        _TASK,
        [*_PICTURE, _EXPERT, *given("prune", "designed_for")],
        Message("each designs the puzzle in its own way, so give only one"),
    ),
    Clash(
        given("unsolvable"),
        [*_PICTURE, _EXPERT, Side("prune"), *_TASK],
        Message("each designs the puzzle in its own way, so give only one"),
    ),
    Clash(
        given("unsolvable"),
        given("loops", "rooms", "weave"),
        Message("one moved wall cuts the path only in a maze without loops or crossings"),
    ),
    Clash(
        given("unsolvable"),
        [Side("algorithm", ("sidewinder", "binary-tree"))],
        Message("that algorithm's pattern is so regular that a moved wall would show"),
    ),
    Clash(
        given("keys", "hazards", "starts"),
        given("loops", "rooms"),
        Message("a loop would let a solver slip round the task; only treasures allow them"),
    ),
    Clash(
        given("starts"),
        [Side("start"), Side("endpoints", ("corners",))],
        Message("the true start is drawn by lot, so that its place does not give it away"),
    ),
)

_SIGNS = (
    Clash(given("shade"), given("starts"), Message("the shading would give the true start away")),
    Clash(given("quiz"), given("trail"), Message("each shows the way, so give only one")),
    Clash(given("trail", "quiz"), _TASK, _ONE_TASK),
    Clash(given("quiz"), given("loops", "rooms"), Message("only one answer may lead on")),
)

# These are checked with the maze's own options beside those of the file.
FILE = Table(
    Clash(
        [Side("style", ("walls",))],
        given("weave"),
        Message("a weave's crossings show only with {@style=inset}"),
    ),
    Clash([Side("style", ("inset",)), *given("trail", "quiz")], given("photo"), _NEEDS_ITS_WALLS),
    *_SIGNS,
    Clash(given("solver"), _TASK, KNOWS_ONLY_WALLS),
    Clash(
        given("quiz"),
        [Side("weave"), _FLOORS],
        Message("a quiz needs a doorway for each answer, which a bridge or a stair lacks"),
    ),
    Clash(given("seamless"), [_FLOORS], Message("only one floor can repeat without a joint")),
    Clash(
        given("seamless"),
        given("instruction", "quiz"),
        Message("a picture that repeats has no room for words"),
    ),
    Clash([Side("page", ("fit",))], given("fold"), Message("a card needs a whole sheet to fold")),
    Clash(given("cell_mm"), given("width_mm"), Message("each sets the size, so give only one")),
    Clash(
        [Side("base", (False,))],
        given("ball_mm"),
        Message("a marble maze's pocket is in its base, so it needs one"),
    ),
    Clash(
        [Side("base", (False,))],
        given("solution"),
        Message("the solution is engraved on the base, so it needs one"),
    ),
)

# In a book each of these gives puzzles of its own, so they do not clash with each other there.
FIGURES = ("shape", "mask", "picture", "text", "reveal", "reveal_mask")
_SAID_BY_A_RECIPE = [
    *given("level", "width", "height", "grid", "algorithm", "difficulty"),
    *(Side(one.name, off=one.default) for one in (*TUNING, *SHAPING, *WAYS, *endpoints.OPTIONS)),
    *_TASK,
]
BOOK = Table(
    *_SIGNS,
    Clash(
        given("level"),
        given("width", "height"),
        Message("a level chooses the sizes, so give either a level or a size"),
    ),
    Clash(given("recipes"), _SAID_BY_A_RECIPE, Message("a recipe says that itself")),
    Clash(
        given("recipes"),
        given("mask", "picture", "text", "names", "reveal", "reveal_mask"),
        Message("recipes are a section's puzzles, so it takes no others"),
    ),
    Clash(
        [Side("layout", ("worksheet",))],
        given("subtitle", "author", "copyright", "rules", "bookplate", "certificate"),
        Message("worksheets have no page for it"),
    ),
)

# A book's options that give outlines. It refuses these maze by maze, so only the page asks here.
BOOK_OUTLINES = Table(
    Clash([_BY_ROWS], given("theme"), _NEEDS_A_RECTANGLE, unless="shape"),
    Clash([_BY_ROWS], given("names"), _NEEDS_A_RECTANGLE),
)
