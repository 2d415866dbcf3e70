"""The rules of tasks, by a plain search over (cell, what is held), from a maze's public data."""

from collections import defaultdict, deque
from itertools import pairwise

from hedgerow.api.maze import data_of


class Puzzle:
    """A maze as a dictionary of positions."""

    def __init__(self, maze):
        position = data_of(maze).plan.grid.position
        self.ways = defaultdict(list)
        for one, other in maze.passages().tolist():
            self.ways[position(one)].append(position(other))
            self.ways[position(other)].append(position(one))
        self.start, self.finish, self.items = maze.start, maze.finish, list(maze.items)

    def of_kind(self, kind):
        return [item for item in self.items if item.kind == kind]

    def distances(self, source, barred=()):
        """Steps to each cell that can be reached, with no regard for the rules."""
        steps, queue = {source: 0}, deque([source])
        while queue:
            cell = queue.popleft()
            for other in self.ways[cell]:
                if other not in steps and other not in barred:
                    steps[other] = steps[cell] + 1
                    queue.append(other)
        return steps

    def fewest_steps(self, without=()):
        """The length of a shortest legal walk, or None; `without` these items."""
        at = {item.position: item for item in self.items if item not in without}
        treasures = {("treasure", item.label) for item in at.values() if item.kind == "treasure"}
        first = (self.start, frozenset())
        steps, queue = {first: 0}, deque([first])
        while queue:
            cell, held = state = queue.popleft()
            if cell == self.finish and treasures <= held:
                return steps[state]
            for other in self.ways[cell]:
                item, more = at.get(other), held
                if item and item.kind == "hazard":
                    continue
                if item and item.kind == "lock" and ("key", item.label) not in held:
                    continue
                if item and item.kind in ("key", "treasure"):
                    more = held | {(item.kind, item.label)}
                if (other, more) not in steps:
                    steps[other, more] = steps[state] + 1
                    queue.append((other, more))
        return None

    def is_legal(self, walk):
        at, held = {item.position: item for item in self.items}, set()
        for cell, other in pairwise(walk):
            item = at.get(other)
            if other not in self.ways[cell] or (item and item.kind == "hazard"):
                return False
            if item and item.kind == "lock" and item.label not in held:
                return False
            if item and item.kind == "key":
                held.add(item.label)
        has_all = all(item.position in walk for item in self.of_kind("treasure"))
        return has_all and (walk[0], walk[-1]) == (self.start, self.finish)

    def has_one_route(self, barred):
        """Whether exactly one path joins the ends: losing any passage of it would part them."""
        steps = self.distances(self.finish, barred)
        cell = self.start
        while cell != self.finish:
            nearer = next(one for one in self.ways[cell] if steps.get(one) == steps[cell] - 1)
            self.ways[cell].remove(nearer)
            has_another = self.finish in self.distances(self.start, barred)
            self.ways[cell].append(nearer)
            if has_another:
                return False
            cell = nearer
        return True
