"""The mazes that an environment may meet: a split of a recipe's, or a fixed number of levels."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from hedgerow.engine.dealer import Dealer
from hedgerow.engine.fingerprints import FingerprintSet
from hedgerow.engine.sequence import derive_seeds
from hedgerow.envs.dealers import CarvingDealer, PythonDealer, StockDealer, in_split
from hedgerow.envs.stock import UNLUCKY, Stock, joined, needs_python, stock_of
from hedgerow.generation.recipe import Recipe
from hedgerow.support import limits
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message

# After so many mazes in a row that bring nothing new, there are taken to be no more.
_PATIENCE, _PATIENCE_IN_PYTHON = 20_000, 400
_MOST_CELLS_IN_VAIN, _LEAST_PATIENCE = 20_000_000, 100
_CELLS_A_BLOCK, _FIRST_BLOCK, _BLOCK_IN_PYTHON = 2**19, 16, 8
_BYTES_A_LEVEL, _BYTES_A_LEVELS_CELL = 80, 4  # while the blocks are joined


@dataclass(frozen=True)
class Supply:
    recipe: Recipe
    split: str
    levels: Stock | None

    def dealer(self) -> Dealer:
        if self.levels is not None:
            return StockDealer(self.levels)
        if needs_python(self.recipe):
            return PythonDealer(self.recipe, self.split)
        return CarvingDealer(self.recipe, self.split)


def supply_of(recipe: Recipe, split: str, levels: int | None, level_seed: int) -> Supply:
    """The supply, once it is known to have mazes, so that no reset can search for ever."""
    _require_mazes(recipe, {"all"} if split == "all" else {"train", "test"})
    if levels is None or split == "test":
        return Supply(recipe, split, None)
    size = levels * (_BYTES_A_LEVEL + _BYTES_A_LEVELS_CELL * recipe.grid.size)
    with limits.memory_for(size, Message("a batch of {count:,}", count=levels)):
        return Supply(recipe, split, _levels(recipe, split, levels, level_seed))


def _require_mazes(recipe: Recipe, splits: set[str]) -> None:
    for tried, stock in _blocks(recipe, 0):
        splits = {split for split in splits if not in_split(stock.prints, split).any()}
        if not splits:
            return
        if tried >= _patience(recipe):
            raise MazeError(
                "these options give too few different mazes to split into train and test; "
                "give a larger {@width}, or {@split=all}",
                "split",
            )


def _levels(recipe: Recipe, split: str, wanted: int, seed: int) -> Stock:
    """The first mazes of the split that differ, however they are turned."""
    seen, kept, found, last_find = FingerprintSet(wanted), [], 0, 0
    for tried, stock in _blocks(recipe, seed):
        stock = stock.only(in_split(stock.prints, split))
        new = seen.admit(stock.prints, wanted - found)
        if len(new):
            kept.append(stock.only(new))
            found, last_find = found + len(new), tried
        if found == wanted or tried - last_find >= _patience(recipe):
            break
    if found < wanted:
        raise MazeError(
            "only {found:,} different mazes were found for {wanted:,} levels; "
            "give fewer {@levels}, or a larger {@width}",
            "levels",
            found=found,
            wanted=wanted,
        )
    return joined(kept)


def _blocks(recipe: Recipe, seed: int) -> Iterator[tuple[int, Stock]]:
    """The mazes of a seed's family in growing blocks, each with the number of seeds tried."""
    largest = _BLOCK_IN_PYTHON if needs_python(recipe) else 1 + _CELLS_A_BLOCK // recipe.grid.size
    tried = 0
    for block in count():
        size = min(max(tried, _FIRST_BLOCK), largest)
        seeds, tried = derive_seeds(seed, tried, size), tried + size
        try:
            yield tried, stock_of(recipe, seeds)
        except UNLUCKY:
            if block == 0:
                raise


def _patience(recipe: Recipe) -> int:
    usual = _PATIENCE_IN_PYTHON if needs_python(recipe) else _PATIENCE
    return max(_LEAST_PATIENCE, min(usual, _MOST_CELLS_IN_VAIN // recipe.grid.size))
