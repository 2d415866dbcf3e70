"""What every design offers. The rest of Hedgerow knows designs only through this."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple, Self

from hedgerow.algorithms.spec import Algorithm
from hedgerow.carving import Carving
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Ints
from hedgerow.support.options import Values


class Replay(NamedTuple):
    """How a maze was made, for an animation."""

    plan: Plan  # whose grid has every cell that the events name
    algorithm: Algorithm  # that narrates them
    tuning: Values
    events: Ints


class Design(ABC):
    """A way to build a maze for its endpoints, in place of carving it and then choosing them.

    An instance holds the design's settings, and is part of a recipe.
    """

    needs_ends: ClassVar[bool] = True
    keeps_the_grid: ClassVar[bool] = True  # or else each maze has an outline of its own
    reveals: ClassVar[bool] = False  # the solution is a picture, and is drawn filled in
    has_path: ClassVar[bool] = True  # from its start to its finish
    has_items: ClassVar[bool] = False  # they suit its own endpoints, and no others

    @classmethod
    @abstractmethod
    def asked_by(cls, values: Values) -> str | None:
        """The name of the option that asks for this design, if one of a maze's options does."""

    @classmethod
    def size_for(cls, values: Values) -> Values:
        """The `width` and `height` that suit the design, in place of the usual defaults."""
        return {}

    @classmethod  # noqa: B027 (most designs take any size)
    def admit(cls, values: Values, grid: Grid) -> None:
        """Refuse a grid that is too large, before it is laid out."""

    @classmethod
    @abstractmethod
    def from_options(cls, values: Values, grid: Grid) -> Self:
        """The design that a maze's checked options ask for."""

    @abstractmethod
    def options(self) -> Values:
        """The options that ask for the design in a recipe's text."""

    def usual_ends(self, grid: Grid) -> Values:
        """The endpoint options to use where the user gave none."""
        return {"endpoints": grid.suggested_endpoints} if self.needs_ends else {}

    @abstractmethod
    def build(
        self, carving: Carving, seed: int, ends: Values, event_limit: int = 0
    ) -> tuple[Plan, Ints]:
        """The maze for these endpoint options; and its events, given a limit."""

    @abstractmethod
    def replay(self, carving: Carving, seed: int, ends: Values, event_limit: int) -> Replay:
        """How `build` makes that maze."""
