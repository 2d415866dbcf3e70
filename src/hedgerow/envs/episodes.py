"""Episodes side by side, each on a board of tiles: the rules of a step, and what the agent sees."""

import threading
from typing import Any

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import EPISODES, bytes_of, ints_of, stream, words_of
from cython.cimports.hedgerow.engine.carver import EAST, NORTH, SOUTH, WEST
from cython.cimports.hedgerow.engine.dealer import Dealer
from cython.cimports.libc.string import memcpy

from hedgerow.envs import codes
from hedgerow.envs.setting import Setting
from hedgerow.support.arrays import Array, Bools, Bytes

FLOOR = cython.declare(cython.int, codes.FLOOR)
WALL = cython.declare(cython.int, codes.WALL)
AGENT = cython.declare(cython.int, codes.AGENT)
FINISH = cython.declare(cython.int, codes.FINISH)
TREASURE = cython.declare(cython.int, codes.TREASURE)
HAZARD = cython.declare(cython.int, codes.HAZARD)
FIRST_KEY = cython.declare(cython.int, codes.FIRST_KEY)
FIRST_LOCK = cython.declare(cython.int, codes.FIRST_LOCK)
# The share of the finish's reward that is lost by taking all the steps that are allowed.
COST_OF_DELAY = cython.declare(cython.double, 0.9)
WORD = cython.declare(cython.int, 8)  # bytes


@cython.final
@cython.cclass
class Episodes:
    """The state of `count` episodes, which are cut short after `cutoff` steps.

    A board has a margin of wall, so that a view never leaves it. The agent is not on the board,
    and its place is the index of its tile there. Each of `state`'s arrays has a row an episode.
    """

    state = cython.declare(dict[str, Any], visibility="readonly")
    setting: Setting
    dealer: Dealer
    lock: threading.Lock  # as the dealer has one maze at a time
    count: cython.Py_ssize_t
    cutoff: cython.int
    max_steps: cython.int
    width: cython.int
    height: cython.int
    may_have_rooms: cython.bint
    margin: cython.int
    stride: cython.int
    board_size: cython.Py_ssize_t
    view_width: cython.int
    view_height: cython.int
    view_size: cython.Py_ssize_t
    view_shape: tuple[int, int]

    boards: cython.p_uchar
    streams: cython.p_ulonglong
    seeds: cython.p_ulonglong
    places: cython.p_int
    steps: cython.p_int
    shortest: cython.p_int
    keys: cython.p_int
    treasures_left: cython.p_int
    succeeded: cython.p_uchar
    terminated: cython.p_uchar
    truncated: cython.p_uchar

    def __init__(self, setting: Setting, count: int, cutoff: int) -> None:
        self.setting, self.dealer, self.lock = setting, setting.supply.dealer(), threading.Lock()
        self.count, self.cutoff, self.max_steps = count, cutoff, setting.max_steps
        self.height, self.width = setting.grid.shape
        self.may_have_rooms = setting.supply.recipe.carving.has_loops or setting.has_items
        self.margin = (setting.view or 0) // 2
        self.view_height, self.view_width = self.view_shape = setting.view_shape
        self.view_size = self.view_height * self.view_width
        rows, self.stride = setting.board_shape
        self.board_size = rows * self.stride
        self.state = {}
        self.state["boards"] = np.full((count, rows, self.stride), WALL, np.uint8)
        self.boards = bytes_of(self.state["boards"], count * self.board_size)
        self.streams = words_of(self._column("streams", np.uint64), count)
        self.seeds = words_of(self._column("seeds", np.uint64), count)
        self.places = ints_of(self._column("places", np.int32), count)
        self.steps = ints_of(self._column("steps", np.int32), count)
        self.shortest = ints_of(self._column("shortest", np.int32), count)
        self.keys = ints_of(self._column("keys", np.int32), count)
        self.treasures_left = ints_of(self._column("treasures_left", np.int32), count)
        self.succeeded = bytes_of(self._column("succeeded", bool), count)
        self.terminated = bytes_of(self._column("terminated", bool), count)
        self.truncated = bytes_of(self._column("truncated", bool), count)
        self.state["places"][:] = self.place_of(0)  # on the board, even before the first maze

    def _column(self, name: str, kind: Any) -> Any:
        self.state[name] = np.zeros(self.count, kind)
        return self.state[name]

    def __reduce__(self) -> tuple[Any, ...]:
        return Episodes, (self.setting, self.count, self.cutoff), self.state

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, column in state.items():
            self.state[name][:] = column

    def seed(self, index: int, seed: int) -> None:
        """Decide all the mazes that follow in one place."""
        self.state["streams"][index] = stream(seed % 2**64, EPISODES)

    def reset(self, chosen: Bools) -> Bytes:
        """Begin the chosen episodes anew, and return every view."""
        views = np.empty((self.count, *self.view_shape), np.uint8)
        view, is_chosen = bytes_of(views, self.count * self.view_size), bytes_of(chosen, self.count)
        with self.lock, cython.nogil:
            for index in range(self.count):
                if is_chosen[index]:
                    self.begin(index)
                self.observe(index, view + index * self.view_size)
        return views

    def step_all(self, actions: Array) -> tuple[Bytes, Array] | None:
        """The views and rewards after a step in each episode. One that was over begins anew.

        If any of the 64-bit actions is none of the four, nothing moves and the result is None.
        """
        views, rewards = np.empty((self.count, *self.view_shape), np.uint8), np.zeros(self.count)
        view, action = bytes_of(views, self.count * self.view_size), words_of(actions, self.count)
        reward = cython.cast(cython.p_double, words_of(rewards, self.count))
        for index in range(self.count):
            if action[index] > cython.cast(cython.ulonglong, WEST):
                return None
        with self.lock, cython.nogil:
            for index in range(self.count):
                if self.terminated[index] or self.truncated[index]:
                    self.begin(index)
                else:
                    reward[index] = self.move(index, action[index])
                self.observe(index, view + index * self.view_size)
        return views, rewards

    def step_first(self, action: cython.int) -> tuple[Bytes, float, bool, bool, dict[str, Any]]:
        """All that Gymnasium's `step` returns, for the first episode and a checked action."""
        view = np.empty(self.view_shape, np.uint8)
        reward = self.move(0, action)
        self.observe(0, bytes_of(view, self.view_size))
        return view, reward, self.terminated[0] != 0, self.truncated[0] != 0, self.first_info()

    def first_info(self) -> dict[str, Any]:
        return {
            "shortest_length": self.shortest[0],
            "steps": self.steps[0],
            "is_success": self.succeeded[0] != 0,
        }

    def tiles(self, index: int) -> Bytes:
        """One episode's whole maze, with the agent on it."""
        rows, columns = self.setting.tile_shape
        board = self.state["boards"][index].copy()
        board.flat[self.state["places"][index]] = AGENT
        tiles: Bytes = board[self.margin :, self.margin :][:rows, :columns]
        return tiles

    def position(self, index: int) -> tuple[int, int]:
        """The cell on which one episode's agent stands, as (x, y)."""
        row, column = divmod(int(self.state["places"][index]), self.stride)
        return (column - self.margin) // 2, (row - self.margin) // 2

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def place_of(self, cell: cython.int) -> cython.int:
        row, column = 2 * (cell // self.width) + 1, 2 * (cell % self.width) + 1
        return (self.margin + row) * self.stride + self.margin + column

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def begin(self, index: cython.Py_ssize_t) -> cython.int:
        self.dealer.deal(self.streams + index)
        board = self.boards + index * self.board_size
        self.lay_walls(board)
        if self.may_have_rooms:
            self.clear_rooms(board)
        self.treasures_left[index] = self.lay_items(board) if self.dealer.items else 0
        board[self.place_of(self.dealer.finish)] = FINISH
        self.places[index] = self.place_of(self.dealer.start)
        self.seeds[index], self.shortest[index] = self.dealer.seed, self.dealer.shortest
        self.steps[index] = self.keys[index] = 0
        self.succeeded[index] = self.terminated[index] = self.truncated[index] = 0
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def lay_walls(self, board: cython.p_uchar) -> cython.void:
        """Write each cell's tile, those to its east and south, and the post between these."""
        width, stride = self.width, self.stride
        for y in range(self.height):
            tile, row = board + self.place_of(y * width), self.dealer.open + y * width
            for x in range(width):
                sides: cython.int = row[x]
                tile[2 * x] = sides == 0  # WALL is 1 and FLOOR is 0, so nothing need branch
                tile[2 * x + 1] = ~sides >> EAST & 1
                tile[2 * x + stride] = ~sides >> SOUTH & 1
                tile[2 * x + stride + 1] = WALL

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_free(self, board: cython.p_uchar, x: cython.int, y: cython.int) -> cython.bint:
        """Whether no wall touches the post at the south-east corner of a cell."""
        if not (0 <= x < self.width - 1 and 0 <= y < self.height - 1):
            return False
        post = board + self.place_of(y * self.width + x) + self.stride + 1
        return not (post[-1] | post[1] | post[-self.stride] | post[self.stride])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def clear_rooms(self, board: cython.p_uchar) -> cython.void:
        """Remove free posts that have others beside them; a lone one is a loop's pillar."""
        for y in range(self.height - 1):
            for x in range(self.width - 1):
                if self.is_free(board, x, y) and (
                    self.is_free(board, x - 1, y)
                    or self.is_free(board, x + 1, y)
                    or self.is_free(board, x, y - 1)
                    or self.is_free(board, x, y + 1)
                ):
                    board[self.place_of(y * self.width + x) + self.stride + 1] = FLOOR

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def lay_items(self, board: cython.p_uchar) -> cython.int:
        """Put the items on the board, and count the treasures."""
        treasures: cython.int = 0
        for cell in range(self.width * self.height):
            if self.dealer.items[cell]:
                board[self.place_of(cell)] = self.dealer.items[cell]
                treasures += self.dealer.items[cell] == TREASURE
        return treasures

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def move(self, index: cython.Py_ssize_t, action: cython.int) -> cython.double:
        """Take one step, and return its reward."""
        board = self.boards + index * self.board_size
        place: cython.int = self.places[index]
        ahead: cython.int = (action == EAST) - (action == WEST)
        ahead += self.stride * ((action == SOUTH) - (action == NORTH))
        self.steps[index] += 1
        self.truncated[index] = self.steps[index] >= self.cutoff
        place += 2 * ahead * (board[place + ahead] == FLOOR)
        tile: cython.int = board[place]
        if tile >= FIRST_LOCK and not self.keys[index] >> (tile - FIRST_LOCK) & 1:
            return 0
        self.places[index] = place
        if tile == FLOOR or tile >= FIRST_LOCK:
            return 0
        if tile == HAZARD:
            self.terminated[index] = 1
            return -1
        if tile == FINISH:
            if self.treasures_left[index]:
                return 0
            self.succeeded[index] = self.terminated[index] = 1
            return 1 - COST_OF_DELAY * self.steps[index] / self.max_steps
        if tile == TREASURE:
            self.treasures_left[index] -= 1
        elif tile >= FIRST_KEY:
            self.keys[index] |= 1 << (tile - FIRST_KEY)
        board[place] = FLOOR
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def observe(self, index: cython.Py_ssize_t, view: cython.p_uchar) -> cython.void:
        board = self.boards + index * self.board_size
        place: cython.int = self.places[index]
        if not self.margin:
            memcpy(view, board, self.view_size)
            view[place] = AGENT
            return
        side, stride = self.view_width, self.stride
        corner = board + place - self.margin * (stride + 1)
        # A whole word is one instruction. The next row overwrites the byte too many.
        in_words: cython.int = side - 1 if side == WORD - 1 else 0
        for row in range(in_words):
            memcpy(view + row * side, corner + row * stride, cython.sizeof(cython.ulonglong))
        for row in range(in_words, side):
            memcpy(view + row * side, corner + row * stride, side)
        view[self.view_size // 2] = AGENT
