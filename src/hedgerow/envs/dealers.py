"""The three ways in which an episode gets its maze, and the rule that gives a maze its split."""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import (
    bytes_of,
    draw,
    draw_below,
    ints_of,
    scramble,
    words_of,
)
from cython.cimports.hedgerow.engine.dealer import Dealer
from cython.cimports.hedgerow.engine.pulse import pulse
from cython.cimports.hedgerow.engine.search import Search
from cython.cimports.hedgerow.engine.sequence import KernelSequence
from cython.cimports.hedgerow.engine.views import MOST_VIEWS, fingerprint

from hedgerow.analysis import endpoints
from hedgerow.envs.stock import UNLUCKY, Stock, stock_of_one
from hedgerow.generation.recipe import Recipe
from hedgerow.grids.views import view_keys
from hedgerow.support.arrays import Array, Bools

# A split is a set of these bits.
TRAIN = cython.declare(cython.int, 1)
TEST = cython.declare(cython.int, 2)
SPLITS = {"train": TRAIN, "test": TEST, "all": TRAIN | TEST}
TEST_ONE_IN = cython.declare(cython.ulonglong, 4)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def belongs(print_: cython.ulonglong, split: cython.int) -> cython.bint:
    """The passages alone decide a maze's split, so no seed or option can put it in both."""
    return split & (TEST if scramble(print_) % TEST_ONE_IN == 0 else TRAIN) != 0


def in_split(prints: Array, split: str) -> Bools:
    """Which of these fingerprints are of the split's mazes."""
    count: cython.Py_ssize_t = len(prints)
    bits: cython.int = SPLITS[split]
    found = np.empty(count, bool)
    given, flags = words_of(prints, count), bytes_of(found, count)
    for index in range(count):
        flags[index] = belongs(given[index], bits)
    return found


@cython.final
@cython.cclass
class CarvingDealer(Dealer):
    """Carves mazes until one is of the split, which must be known to have some."""

    kernels: KernelSequence
    search: Search
    view_keys: object
    keys: cython.p_ulonglong
    views: cython.int
    split: cython.int
    start_rule: cython.int
    finish_rule: cython.int

    def __init__(self, recipe: Recipe, split: str) -> None:
        rule = endpoints.rule_for(recipe.grid, **recipe.ends)
        self.kernels = recipe.carving.kernels()
        self.search = recipe.carving.search(self.kernels, rule)
        self.start_rule, self.finish_rule = rule.start, rule.finish
        self.view_keys = keys = view_keys(recipe.grid)
        self.keys, self.views = words_of(keys, keys.size), keys.shape[1]
        assert self.views <= MOST_VIEWS
        self.split, self.open = SPLITS[split], self.kernels.carver.open

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def deal(self, state: cython.p_ulonglong) -> cython.int:
        tries: cython.longlong = 0
        while True:
            self.seed = draw(state)
            self.kernels.remake(self.seed)
            if self.split == TRAIN | TEST or belongs(
                fingerprint(self.kernels.carver, self.open, self.keys, self.views), self.split
            ):
                break
            tries += 1
            pulse("Carving", tries, tries)
        self.search.place(self.start_rule, self.finish_rule, self.seed)
        self.start, self.finish = self.search.start, self.search.finish
        self.shortest = self.search.measure() - 1
        return 0


@cython.cclass
class StockDealer(Dealer):
    """Draws from mazes that were made ahead."""

    stock: object
    count: cython.int
    size: cython.Py_ssize_t
    seeds: cython.p_ulonglong
    all_open: cython.p_uchar
    all_items: cython.p_uchar
    starts: cython.p_int
    finishes: cython.p_int
    all_shortest: cython.p_int

    def __init__(self, stock: Stock) -> None:
        self.hold(stock)

    def hold(self, stock: Stock) -> None:
        self.stock = stock
        self.count, self.size = stock.cells.shape
        self.seeds = words_of(stock.seeds, self.count)
        self.all_open = bytes_of(stock.cells, self.count * self.size)
        self.all_items = bytes_of(stock.items, self.count * self.size)
        self.starts = ints_of(stock.starts, self.count)
        self.finishes = ints_of(stock.finishes, self.count)
        self.all_shortest = ints_of(stock.shortest, self.count)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def deal(self, state: cython.p_ulonglong) -> cython.int:
        row = draw_below(state, self.count)
        self.open, self.items = self.all_open + row * self.size, self.all_items + row * self.size
        self.seed, self.shortest = self.seeds[row], self.all_shortest[row]
        self.start, self.finish = self.starts[row], self.finishes[row]
        return 0


@cython.final
@cython.cclass
class PythonDealer(StockDealer):
    """Takes the GIL to make mazes until one is of the split, which must be known to have some."""

    recipe: Recipe
    split: str

    def __init__(self, recipe: Recipe, split: str) -> None:
        self.recipe, self.split = recipe, split

    def restock(self, seed: int) -> bool:
        """Hold the seed's maze, and say whether it will do."""
        try:
            stock = stock_of_one(self.recipe, seed)
        except UNLUCKY:
            return False
        self.hold(stock)
        return bool(in_split(stock.prints, self.split)[0])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def deal(self, state: cython.p_ulonglong) -> cython.int:
        with cython.gil:
            while not self.restock(draw(state)):
                pass
        return StockDealer.deal(self, state)
