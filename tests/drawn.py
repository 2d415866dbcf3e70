"""Mazes made and drawn without Hedgerow, as other people's tools and cameras give them."""

import io
import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter, ImageFont


def spanning_tree(neighbours, random):
    way, passages = [random.choice(sorted(neighbours))], set()
    seen = set(way)
    while way:
        index = -1 if random.random() < 0.85 else random.randrange(len(way))
        free = sorted(neighbours[way[index]] - seen)
        if free:
            passages.add(frozenset((way[index], other := random.choice(free))))
            way.append(other)
            seen.add(other)
        else:
            way.pop(index)
    return passages


def polygons(kind, size):
    """Cells as lists of corners, within 0 to 1."""
    if kind == "round":
        counts = [6 * 2 ** int(math.log2(ring)) for ring in range(1, size)]
        fine = 2 * counts[-1] if counts[-1] >= 24 else 48

        def arc(radius, first, last):
            turns = np.arange(first, last + 1) * 2 * np.pi / fine
            return list(
                zip(
                    0.5 + radius / size / 2 * np.sin(turns),
                    0.5 + radius / size / 2 * np.cos(turns),
                    strict=True,
                )
            )

        cells = [arc(1, 0, fine - 1)]
        for ring, count in enumerate(counts, 1):
            for first, last in pairwise(range(0, fine + 1, fine // count)):
                cells.append(arc(ring, first, last) + arc(ring + 1, first, last)[::-1])
        return cells
    places = [(x, y) for x in range(size) for y in range(size)]
    if kind == "hex":
        corners = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]
        unit = 2 * size + 1
        return [
            [
                ((2 * x + y % 2 + 1 + dx) / unit, (3 * y + 2 + dy) / 3**0.5 / unit)
                for dx, dy in corners
            ]
            for x, y in places
        ]
    if kind == "shaped":
        places = [(x, y) for x, y in places if math.dist((x, y), ((size - 1) / 2,) * 2) < size / 2]
    square = ((0, 0), (1, 0), (1, 1), (0, 1))
    return [[((x + dx) / size, (y + dy) / size) for dx, dy in square] for x, y in places]


@dataclass
class Drawn:
    data: bytes
    walls: shapely.MultiLineString
    way: shapely.Polygon  # the cells of the solution
    ends: list
    corridor: float

    def is_solved_by(self, points):
        line, reach = shapely.LineString(np.add(points, 0.5)), 1.3 * self.corridor
        one, other = self.ends if math.dist(points[0], self.ends[0]) < reach else self.ends[::-1]
        arrives = math.dist(points[0], one) < reach and math.dist(points[-1], other) < reach
        near_ends = shapely.MultiPoint(self.ends).buffer(reach)
        stays = line.difference(self.way.buffer(0.1 * self.corridor) | near_ends).length == 0
        return arrives and stays and not line.intersects(self.walls)


def way_between(first, last, neighbours, passages):
    came_from, queue = {first: None}, [first]
    for cell in queue:
        fresh = [
            one
            for one in neighbours[cell]
            if frozenset((cell, one)) in passages and one not in came_from
        ]
        came_from |= dict.fromkeys(fresh, cell)
        queue += fresh
    way = [last]
    while came_from[way[-1]] is not None:
        way.append(came_from[way[-1]])
    return way


def picture(
    random,
    kind,
    *,
    ends="doors",
    inks=("black", "white"),
    clutter=False,
    photo=False,
    side=None,
    blocked=False,
):
    size = random.randint(5, 10) if kind == "round" else random.randint(7, 18)
    cells = [
        [(round(x, 6), round(y, 6)) for x, y in cell]
        for cell in polygons("square" if kind == "freehand" else kind, size)
    ]
    owners = {}
    for index, cell in enumerate(cells):
        for edge in pairwise([*cell, cell[0]]):
            owners.setdefault(tuple(sorted(edge)), []).append(index)
    neighbours = {index: set() for index in range(len(cells))}
    for one, other in (pair for pair in owners.values() if len(pair) == 2):
        neighbours[one].add(other)
        neighbours[other].add(one)
    passages = spanning_tree(neighbours, random)
    rim = {edge: cells_of[0] for edge, cells_of in owners.items() if len(cells_of) == 1}
    top, bottom = (
        pick(rim, key=lambda e: (round(e[0][1] + e[1][1], 1), random.random()))
        for pick in (min, max)
    )
    doors = {"doors": [top, bottom], "centre": [top], "marks": []}[ends]
    first, last = rim[top], {"doors": rim[bottom], "centre": 0, "marks": rim[bottom]}[ends]
    way = way_between(first, last, neighbours, passages)
    if blocked:
        passages.remove(frozenset(way[len(way) // 2 - 1 :][:2]))
    opened = set(doors)
    if kind == "round":
        opened = {edge for edge in rim if rim[edge] in [rim[door] for door in doors]}
    walls = [
        edge
        for edge, pair in owners.items()
        if frozenset(pair) not in passages and edge not in opened
    ]

    side = side or random.randint(450, 1000)
    margin = (0.2 if clutter or photo else random.choice([0.01, 0.05, 0.15])) * side
    tilt = np.array([random.uniform(-0.15, 0.15) * photo for _ in range(3)])
    wobble = 0.12 / size * (kind == "freehand")

    def place(point):
        x, y = point[0] - 0.5, point[1] - 0.5
        x, y = x + wobble * math.sin(23 * y + 9 * x), y + wobble * math.sin(19 * x - 7 * y)
        x, y, depth = x + tilt[0] * y, y - tilt[0] * x, 1 + tilt[1] * x + tilt[2] * y
        return tuple(side / 2 + (side - 2 * margin) * length / depth for length in (x, y))

    corridor = (side - 2 * margin) / size / (2 if kind == "round" else 1)
    wall, ground = inks
    page = Image.new("RGB", (2 * side, 2 * side), ground)
    pen, width = ImageDraw.Draw(page), max(round(2 * corridor * random.uniform(0.07, 0.25)), 3)
    for edge in walls:
        line = [tuple(2 * length for length in place(point)) for point in edge]
        pen.line(line, wall, width)
        for end in line if kind != "square" else ():
            pen.circle(end, width / 2 - 0.5, wall)
        for x, y in line if kind == "square" else ():
            pen.rectangle(
                (x - width / 2 + 1, y - width / 2 + 1, x + width / 2 - 1, y + width / 2 - 1), wall
            )
    middles = [np.mean([place(point) for point in cells[cell]], axis=0) for cell in (first, last)]
    if ends == "marks":
        for middle, colour in zip(
            middles,
            random.sample(["limegreen", "red", "dodgerblue", "orange", "magenta"], 2),
            strict=True,
        ):
            pen.circle(tuple(2 * middle), 0.5 * corridor, colour)
    if clutter:
        font = ImageFont.load_default(side // 9)
        pen.text((side, 0.1 * side), "Help the mouse!", wall, font, "mm")
        pen.text((side, 1.9 * side), "Name: ________", wall, font, "mm")
        pen.ellipse((0.05 * side, 0.7 * side, 0.25 * side, side), "tan", wall, 4)
        if random.random() < 0.5:
            pen.rectangle((8, 8, 2 * side - 8, 2 * side - 8), None, wall, 5)
        for door in doors[:1]:
            x, y = 2 * np.mean([place(point) for point in door], axis=0) - (0, 0.5 * corridor)
            pen.polygon(
                [(x, y), (x - 0.5 * corridor, y - corridor), (x + 0.5 * corridor, y - corridor)],
                wall,
            )
    page = page.reduce(2)
    if photo:
        y, x = np.mgrid[:side, :side] / side
        light = 0.95 - 0.35 * x - 0.3 * (y - 0.5) ** 2
        paper = np.asarray(page.filter(ImageFilter.GaussianBlur(side / 900))) * 0.85 + 25
        paper[(x < 0.02 + 0.02 * y) | (y > 0.98)] = (90, 60, 40)
        grain = np.random.default_rng(1).normal(0, 4, paper.shape)
        page = Image.fromarray(
            (paper * light[..., None] * (1, 0.95, 0.85) + grain).clip(0, 255).astype("u1")
        )
    file = io.BytesIO()
    page.save(
        file, "JPEG" if photo or random.random() < 0.5 else "PNG", quality=random.randint(60, 95)
    )

    floors = [shapely.Polygon([place(point) for point in cells[cell]]).buffer(0.01) for cell in way]
    lines = shapely.MultiLineString([[place(point) for point in edge] for edge in walls])
    return Drawn(file.getvalue(), lines, shapely.union_all(floors), middles, corridor)


def any_picture(random, blocked=False):
    kind = random.choice(["square", "round", "hex", "shaped", "freehand"])
    photo = random.random() < 0.3
    inks = [("black", "white")] * 3 + [("#203060", "#fff8e0")]
    inks += [] if photo else [("white", "black"), ("#e0e0e0", "#303030"), ("darkred", "white")]
    options = {
        "ends": random.choice(
            ["doors", "doors", "centre" if kind == "round" else "doors", "marks"]
        ),
        "inks": random.choice(inks),
        "clutter": random.random() < 0.4,
        "photo": photo,
    }
    return picture(random, kind, blocked=blocked, **options), (kind, options)
