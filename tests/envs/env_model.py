"""An episode in plain Python, from a maze's public data and the rules in docs/environment.md."""

import gymnasium
import numpy as np
from task_oracle import Puzzle

NAME = "hedgerow.envs:Hedgerow-v0"
MOVES = ((0, -1), (1, 0), (0, 1), (-1, 0))


def make(**options):
    return gymnasium.make(NAME, **options).unwrapped


def make_vec(count, mode=None, **options):
    return gymnasium.make_vec(NAME, count, mode, **options)


def solving_actions(maze):
    return [MOVES.index(tuple(move)) for move in np.diff(maze.solve(), axis=0).tolist()]


def however_turned(maze):
    """The least of the eight ways in which a maze's passages can lie."""
    height, width = maze.mask.shape
    tiles = np.zeros((2 * height - 1, 2 * width - 1), np.uint8)
    for one, other in maze.passages().tolist():
        tiles[one // width + other // width, one % width + other % width] = 1
    turned = [np.rot90(side, turns) for side in (tiles, tiles.T) for turns in range(4)]
    return min((one.shape, one.tobytes()) for one in turned)


class Model:
    def __init__(self, maze, view, max_steps):
        self.puzzle, self.view, self.max_steps = Puzzle(maze), view, max_steps
        self.at, self.steps, self.keys, self.has_won = maze.start, 0, set(), False
        self.items = {item.position: item for item in maze.items}
        self.kinds = [item.kind for item in maze.items]
        self.shortest = self.puzzle.fewest_steps()
        self.walls = maze.to_array().copy()
        for x, y in (maze.start, maze.finish):  # shut the doors
            for dx, dy in MOVES:
                is_shut = (x + dx, y + dy) not in self.puzzle.ways[x, y]
                self.walls[2 * y + 1 + dy, 2 * x + 1 + dx] = is_shut

    def treasures_left(self):
        return sum(item.kind == "treasure" for item in self.items.values())

    def info(self):
        return {"shortest_length": self.shortest, "steps": self.steps, "is_success": self.has_won}

    def step(self, action):
        self.steps += 1
        there = (self.at[0] + MOVES[action][0], self.at[1] + MOVES[action][1])
        item = self.items.get(there)
        kind = item and item.kind
        reward, is_over = 0, False
        if there in self.puzzle.ways[self.at] and (kind != "lock" or item.label in self.keys):
            self.at = there
            if kind == "key":
                self.keys.add(item.label)
            if kind in ("key", "treasure"):
                del self.items[there]
            if kind == "hazard":
                reward, is_over = -1, True
            elif there == self.puzzle.finish and not self.treasures_left():
                reward, is_over, self.has_won = 1 - 0.9 * self.steps / self.max_steps, True, True
        return reward, is_over, self.steps >= self.max_steps

    def observation(self):
        tiles = self.walls.copy()
        cells = tiles[1::2, 1::2].T
        for position, item in self.items.items():
            if item.kind in ("key", "lock"):
                cells[position] = {"key": 6, "lock": 12}[item.kind] + "ABCDEF".index(item.label)
            else:
                cells[position] = {"treasure": 4, "hazard": 5}[item.kind]
        cells[self.puzzle.finish], cells[self.at] = 3, 2
        if self.view != "full":
            tiles = np.pad(tiles, self.view // 2, constant_values=1)
            tiles = tiles[2 * self.at[1] + 1 :, 2 * self.at[0] + 1 :][: self.view, : self.view]
        parts = {"tiles": tiles}
        if count := self.kinds.count("key"):
            parts["keys"] = np.array([key in self.keys for key in "ABCDEF"[:count]], np.int8)
        if "treasure" in self.kinds:
            parts["treasures_left"] = np.array([self.treasures_left()], np.uint8)
        return parts if len(parts) > 1 else tiles
