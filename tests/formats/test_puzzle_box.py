"""The puzzle box, tried on the written meshes. All that is not measured comes from the docs."""

import io
import itertools
import math
import random
import re
from pathlib import Path

import manifold3d
import networkx
import numpy as np
import pytest
import trimesh

import hedgerow
from hedgerow import MazeError

TOUCH = 1e-6  # mm³
SOLID_HIT = 0.3  # mm³
NOZZLE = 0.4


def cylinder(*size, seed=7, **options):
    return hedgerow.generate(*size, wrap="cylinder", seed=seed, **options)


def parts_of(data):
    """The core and the sleeve, after the vertices of the STL file are merged."""
    whole = trimesh.load(io.BytesIO(data), "stl")
    core, sleeve = sorted(whole.split(only_watertight=False), key=lambda part: part.bounds[0, 0])
    return core, sleeve


def on_the_axis(part):
    """The part's points, with the middle of its round underside as the origin."""
    underside = part.vertices[part.vertices[:, 2] == 0]
    return part.vertices - underside.mean(axis=0)


def as_manifold(points, part):
    return manifold3d.Manifold(manifold3d.Mesh64(np.array(points), part.faces.astype(np.uint64)))


class Box:
    """A box from its file, with the sleeve turned over and its pin on the x axis at z = 0."""

    def __init__(self, maze, **options):
        self.width, self.height = maze.width, maze.height
        self.clearance = options.get("clearance_mm", 0.3)
        core, sleeve = parts_of(maze.render("stl", **options))
        points = on_the_axis(core)
        self.core, self.rim = as_manifold(points, core), points[:, 2].max()
        radii = np.hypot(*points[:, :2].T)
        room = radii[radii > 1].min()
        floors = np.isclose(radii, radii[radii > room + 0.1].min(), atol=1e-3)
        edges = np.unique(points[floors, 2].round(3))
        self.catch = edges[:2].mean()

        points = on_the_axis(sleeve) * (1, -1, -1)
        radii = np.hypot(*points[:, :2].T)
        tip = points[np.isclose(radii, radii[radii > 1].min(), atol=1e-3)].mean(axis=0)
        turn = -math.degrees(math.atan2(tip[1], tip[0]))
        self.sleeve = as_manifold(points - (0, 0, tip[2]), sleeve).rotate((0, 0, turn))
        # The rows are evenly spaced above the catch's. The top one is the last with a whole floor.
        tip_to_floor = edges[1] - edges[0]
        lower_edges = edges[:-1][np.isclose(np.diff(edges), tip_to_floor, atol=3e-3)]
        self.pitch = (lower_edges.max() - edges[0]) / self.height

    def placed(self, x, y, shift=(0, 0), tilt=(0, 0)):
        """The sleeve with its pin at a place in the picture. The catch's row is below the last."""
        sleeve = self.sleeve.rotate((*tilt, 0)).translate((*shift, 0))
        z = self.catch + (self.height - y) * self.pitch
        return sleeve.rotate((0, 0, (x + 0.5) * 360 / self.width)).translate((0, 0, z))

    def overlap(self, *place, **play):
        return (self.core ^ self.placed(*place, **play)).volume()

    def above_the_rim(self):
        """The y at which the sleeve's mouth has left the core."""
        return self.height - (self.rim - self.catch - self.sleeve.bounding_box()[2]) / self.pitch


def passages(maze):
    graph = networkx.Graph()
    graph.add_edges_from(
        (cell, tuple(other)) for cell in cells_of(maze) for other in maze.neighbours(cell)
    )
    return graph


def cells_of(maze):
    return [(x, y) for y, x in np.argwhere(maze.mask).tolist()]


def way_out(box, maze):
    """The corners of the pin's way from the pocket to the open air, with x unrolled."""
    top, bottom = sorted((maze.start, maze.finish), key=lambda cell: cell[1])
    way = [(bottom[0] - 1, box.height), (bottom[0], box.height)]
    for x, y in networkx.shortest_path(passages(maze), tuple(bottom), tuple(top)):
        way.append((way[-1][0] + (x - way[-1][0] + 1) % box.width - 1, y))
    return [*way, (way[-1][0], box.above_the_rim())]


def require_it_opens(box, maze, steps):
    for here, there in itertools.pairwise(way_out(box, maze)):
        count = math.ceil(steps * math.dist(here, there))
        for place in np.linspace(here, there, count, endpoint=False):
            assert box.overlap(*place) < TOUCH, place


def require_walls_hold(box, maze):
    graph, away = passages(maze), (0.95 * box.clearance, 0)
    top, bottom = sorted((maze.start, maze.finish), key=lambda cell: cell[1])
    graph.add_edge(tuple(top), (top[0], top[1] - 1))
    graph.add_edge(tuple(bottom), (bottom[0], bottom[1] + 1))
    for x, y in cells_of(maze):
        for across, down in ((1, 0), (0, 1), (0, -1)):
            if down < 0 and (x, y - 1) in graph and y > 0:
                continue  # tried from above
            is_open = graph.has_edge((x, y), ((x + across) % box.width, y + down))
            if is_open:
                assert box.overlap(x + across / 2, y + down / 2) < TOUCH, (x, y)
            else:
                reach = 0.5 if y + down >= 0 else min(0.5, 4 / box.pitch)  # within the collar
                hit = box.overlap(x + across / 2, y + down * reach, shift=away)
                assert hit > SOLID_HIT, (x, y, across, down)


def require_printable(data):
    core, sleeve = parts_of(data)
    assert core.bounds[1, 0] + 2 < sleeve.bounds[0, 0]
    for part in (core, sleeve):
        assert part.is_volume and part.euler_number == 2 and part.bounds[0, 2] == 0
        assert part.area_faces.min() > 1e-4
        in_the_air = part.triangles[:, :, 2].max(axis=1) > 0
        assert part.face_normals[in_the_air, 2].min() > -math.sin(math.radians(44))


def test_the_command_makes_a_box_of_a_plain_maze_and_says_how_it_opens(run):
    files = ("-o", "key.svg", "-o", "box.stl")
    said = run("generate", "12x8", "--wrap", "cylinder", "--seed", 7, *files).stderr
    ended = cylinder(12, 8, endpoints="across")
    assert hedgerow.load("key.svg") == ended
    top, bottom = (",".join(map(str, cell)) for cell in (ended.start, ended.finish))
    assert f"from cell {bottom} at the bottom to the exit above cell {top}." in said
    assert "no start or finish" not in said
    cylinder(12, 8).save("maze.json")
    run("convert", "maze.json", "again.stl")
    assert Path("box.stl").read_bytes() == Path("again.stl").read_bytes() == ended.render("stl")
    require_printable(ended.render("stl"))


def test_the_pin_follows_the_solution_and_no_wall_lets_it_through():
    maze = cylinder(6, 4, endpoints="across")
    box = Box(maze)
    require_it_opens(box, maze, steps=4)
    require_walls_hold(box, maze)


def test_a_shut_box_is_caught_hides_its_maze_and_has_its_room():
    maze = cylinder(8, 5, endpoints="across")
    box = Box(maze, inner_diameter_mm=30, inner_height_mm=70, clearance_mm=0.2)
    x, y = way_out(box, maze)[0]
    shut = box.placed(x, y)
    assert box.core.min_gap(shut, 1) == pytest.approx(0.2, abs=0.02)
    assert box.overlap(x, y - 2 / box.pitch) > SOLID_HIT  # pulled straight
    assert box.overlap(x - 0.3, y) > SOLID_HIT  # turned the wrong way
    room = manifold3d.Manifold.cylinder(69.99, 14.999, 14.999, 360)
    both = box.core + shut
    assert (both ^ room.translate((0, 0, 2.005))).volume() < TOUCH
    for z in (1, box.rim + 1):  # the floor and the cap
        assert both.slice(z).num_contour() == 1 and both.slice(z).area() > math.pi * 15**2
    uncovered = box.core.trim_by_plane((0, 0, -1), -shut.bounding_box()[2])
    neck = uncovered.slice(shut.bounding_box()[2] - 0.01)
    assert neck.area() == pytest.approx(box.core.slice(box.rim - 1).area(), rel=0.05)
    assert shut.bounding_box()[2] < box.catch - 3


def test_nothing_is_thinner_than_two_lines_of_a_nozzle_even_in_the_smallest_box():
    maze = cylinder(9, 3)
    for part in parts_of(maze.render("stl", **suggestion(maze))):
        solid = as_manifold(part.vertices, part)
        for middle, normal in zip(part.triangles_center, part.face_normals, strict=True):
            assert not solid.ray_cast(middle - 0.01 * normal, middle - 2 * NOZZLE * normal)


def suggestion(maze, **options):
    """The options, mended as the refusal of the smallest size says."""
    options = {"inner_diameter_mm": 10, "inner_height_mm": 10} | options
    with pytest.raises(MazeError, match="too small") as refusal:
        maze.render("stl", **options)
    return options | {
        name: int(size) for name, size in re.findall(r"(\w+_mm)=(\d+)", str(refusal.value))
    }


@pytest.mark.parametrize("size, clearance", [((12, 8), 0.3), ((3, 1), 1), ((30, 2), 0.05)])
def test_the_size_that_a_refusal_gives_works_and_is_the_least(size, clearance):
    maze = cylinder(*size)
    options = suggestion(maze, clearance_mm=clearance)
    require_printable(maze.render("stl", **options))
    with pytest.raises(MazeError, match="inner_height_mm="):
        maze.render("stl", **options | {"inner_height_mm": options["inner_height_mm"] - 1})


@pytest.mark.parametrize(
    "maze, options, words",
    [
        ({}, {"ball_mm": 6}, "ball_mm applies only to a flat maze"),
        ({}, {"height_mm": 60}, "height_mm applies only to a flat maze.*inner_height_mm"),
        ({"wrap": None}, {"clearance_mm": 0.3}, "clearance_mm applies only to a puzzle box"),
        ({"grid": "hex"}, {}, "needs wrap=cylinder, square cells and one floor"),
        ({"wrap": "torus"}, {}, "needs wrap=cylinder"),
        ({"floors": 2}, {}, "needs wrap=cylinder"),
        ({"wrap": None, "weave": 1}, {}, "cannot hold"),
        ({"keys": 1}, {}, "task's items"),
        ({"start": (0, 0), "finish": (2, 3)}, {}, "give start=0,0 and finish=7,5, or no endpoints"),
        ({"width": 900, "height": 2}, {}, "would be over 1,000 mm"),
    ],
)
def test_what_cannot_be_a_box_is_refused(maze, options, words):
    maze = hedgerow.generate(**{"width": 8, "height": 6, "wrap": "cylinder", "seed": 1} | maze)
    with pytest.raises(MazeError, match=words):
        maze.render("3mf", **options)


@pytest.mark.thorough
def test_the_usual_box_opens_in_steps_of_a_millimetre():
    maze = cylinder(12, 8, endpoints="across")
    box = Box(maze)
    require_it_opens(box, maze, steps=8)
    require_walls_hold(box, maze)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "kind, clearance",
    [
        ({"width": 3, "height": 2}, 1),
        ({"width": 7, "height": 4, "loops": 0.6}, 0.1),
        ({"width": 7, "height": 7, "shape": "heart", "start": (3, 6), "finish": (1, 0)}, 0.5),
        ({"width": 5, "height": 3, "start": (0, 2), "finish": (4, 0)}, 0.3),
    ],
    ids=str,
)
def test_other_mazes_open_and_hold_at_their_smallest(kind, clearance):
    maze = cylinder(**kind).with_endpoints()
    box = Box(maze, **suggestion(maze, clearance_mm=clearance))
    require_it_opens(box, maze, steps=3)
    require_walls_hold(box, maze)


@pytest.mark.thorough
def test_no_shift_or_tilt_gets_the_pin_over_a_post_in_the_top_row():
    maze = cylinder(8, 3, loops=1)
    box = Box(maze, **suggestion(maze))
    tilts = itertools.product((-8, -3, 0, 3, 8), repeat=2)
    for tilt, away in itertools.product(tilts, (0, 0.3, 0.6, 1.2)):
        assert box.overlap(2.5, 0.5, shift=(away, 0), tilt=tilt) > SOLID_HIT, (tilt, away)


@pytest.mark.thorough
def test_boxes_of_any_size_are_printable():
    require_printable(cylinder(3, 1).render("stl", inner_diameter_mm=400, clearance_mm=0.05))
    pick = random.Random(1)
    for seed in range(25):
        maze = cylinder(pick.randint(3, 24), pick.randint(1, 12), seed=seed, loops=seed % 2)
        options = suggestion(maze, clearance_mm=pick.uniform(0.05, 1))
        options["inner_diameter_mm"] += pick.choice((0, pick.uniform(0, 100)))
        options["inner_height_mm"] += 30
        require_printable(maze.render("stl", **options))
