"""Grids and searches in plain Python, from the documentation and not from Hedgerow's code."""

import json
import math
from collections import defaultdict, deque
from itertools import pairwise

ALGORITHMS_FOR_ANY_GRID = (
    *("hunt-and-kill", "growing-tree", "backtracker", "prim"),
    *("kruskal", "wilson", "aldous-broder"),
)
ALGORITHMS = (*ALGORITHMS_FOR_ANY_GRID, "eller", "recursive-division", "sidewinder", "binary-tree")
GRIDS = ("square", "hex", "triangle", "polar", "octagon")
SHAPES = ("circle", "hexagon", "triangle", "diamond", "heart", "star")


def ring_sizes(rings):
    sizes = [1, 6]
    while len(sizes) < rings:
        sizes.append(sizes[-1] * (2 if 4 * len(sizes) + 2 > sizes[-1] else 1))
    return sizes[:rings]


def positions(grid, width, height):
    """In the order of their cell numbers."""
    lengths = ring_sizes(width) if grid == "polar" else [width] * height
    return [(x, y) for y, length in enumerate(lengths) for x in range(length)]


def points_up(width, x, y):
    return (x + y - (width - 1) // 2) % 2 == 0


def touching(grid, width, height):
    """Each position's neighbours."""
    found = {place: set() for place in positions(grid, width, height)}
    sizes = ring_sizes(width) if grid == "polar" else None
    for x, y in found:
        if grid == "polar":
            others = [((x + 1) % sizes[y], y), (x * sizes[y - 1] // sizes[y], y - 1)] if y else []
        elif grid == "octagon":
            others = [(x + 1, y), (x, y + 1)] + [(x - 1, y + 1), (x + 1, y + 1)] * (x % 2 == y % 2)
        elif grid == "hex":
            others = [(x + 1, y), (x + y % 2 - 1, y + 1), (x + y % 2, y + 1)]
        else:
            others = [(x + 1, y)] + [(x, y + 1)] * (grid == "square" or points_up(width, x, y))
        for other in others:
            if other in found:
                found[x, y].add(other)
                found[other].add((x, y))
    return found


def centre(maze, place):
    x, y = place
    if maze.grid == "polar":
        return on_rings(maze, y + 0.5 if y else 0, (x + 0.5) / ring_sizes(maze.width)[y])
    if maze.grid == "hex":
        return x + 0.5 + y % 2 / 2, (1.5 * y + 1) / math.sqrt(3)
    if maze.grid == "triangle":
        return (x + 1) * math.sqrt(3) / 2, 1.5 * y + (1 if points_up(maze.width, x, y) else 0.5)
    if maze.grid == "octagon":
        return 1.7 * x + 1.2, 1.7 * y + 1.2
    return x + 0.5, y + 0.5


def on_rings(maze, radius, turn):
    angle = 2 * math.pi * turn
    return maze.width + radius * math.sin(angle), maze.width - radius * math.cos(angle)


def between(maze, one, other):
    """The middle of the side that two cells share."""
    if maze.grid == "octagon" and sum(one) % 2 != sum(other) % 2:
        square, octagon = (one, other) if sum(one) % 2 else (other, one)
        return tuple(1.7 * a + 1.2 + (b - a) / 2 for a, b in zip(square, octagon, strict=True))
    if maze.grid != "polar":
        return tuple(
            (a + b) / 2 for a, b in zip(centre(maze, one), centre(maze, other), strict=True)
        )
    (inner_x, inner_ring), (x, ring) = sorted((one, other), key=lambda place: place[::-1])
    size = ring_sizes(maze.width)[ring]
    if inner_ring < ring:
        return on_rings(maze, ring, (x + 0.5) / size)
    return on_rings(maze, ring + 0.5, x / size if x == inner_x + 1 else 0)


def members(maze):
    rows = json.loads(maze.render("json"))["cells"]
    digits = 1 if maze.grid in ("square", "triangle") else 2
    return {
        (x, y)
        for x, y in positions(maze.grid, maze.width, maze.height)
        if rows[y][digits * x] != "."
    }


def ways(maze):
    """Each cell's open neighbours. Every passage must be listed once and join touching cells."""
    places = positions(maze.grid, maze.width, maze.height)
    beside, found = touching(maze.grid, maze.width, maze.height), {p: set() for p in members(maze)}
    for one, other in ((places[a], places[b]) for a, b in maze.passages().tolist()):
        assert other in beside[one] and other not in found[one]
        found[one].add(other)
        found[other].add(one)
    return found


def distances(graph, source):
    found, queue = {source: 0}, deque([source])
    while queue:
        here = queue.popleft()
        for other in graph[here] - found.keys():
            found[other] = found[here] + 1
            queue.append(other)
    return found


def assert_connected(maze):
    graph = ways(maze)
    assert len(distances(graph, min(graph))) == len(graph) == maze.cell_count


def assert_perfect(maze):
    assert_connected(maze)
    assert len(maze.passages()) == maze.cell_count - 1


def assert_shortest(maze, path, start, finish):
    graph, path = ways(maze), [tuple(place) for place in path]
    assert (path[0], path[-1]) == (start, finish)
    assert all(there in graph[here] for here, there in pairwise(path))
    assert len(path) - 1 == distances(graph, start)[finish]


def turned_and_mirrored(width, height, passages):
    """One value for a square maze however it is turned."""
    views = []
    for swap, flip_x, flip_y in ((s, x, y) for s in (0, 1) for x in (0, 1) for y in (0, 1)):
        moved = defaultdict(list)
        for index, pair in enumerate(passages):
            for y, x in (divmod(cell, width) for cell in pair):
                place = (width - 1 - x if flip_x else x, height - 1 - y if flip_y else y)
                moved[index].append(place[::-1] if swap else place)
        views.append(tuple(sorted(tuple(sorted(pair)) for pair in moved.values())))
    return min(views)
