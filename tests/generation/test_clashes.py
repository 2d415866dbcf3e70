"""Every pair of options either works or is in the table, and then its refusal names both."""

import io
import re

import networkx
import numpy as np
import pytest
from PIL import Image

import hedgerow
from hedgerow.generation import clashes


def own(grid, luck):
    seen = grid.cells[:1]
    for cell in seen:
        for other in grid.neighbours(cell):
            if other not in seen:
                seen.append(other)
                yield cell, other


TASKS = ("keys", "treasures", "hazards", "starts")
BAND = np.pad(np.ones((8, 30), bool), ((3, 3), (0, 0)))
BAND[3:7, 9:20] = False
CHOICES = [
    *({"grid": name} for name in ("hex", "triangle", "polar", "octagon", "organic", "contour")),
    *({"algorithm": name} for name in ("wilson", "eller", "sidewinder", own)),
    *({"endpoints": name} for name in ("across", "border", "corners", "longest", "random")),
    *({"difficulty": name} for name in ("hard", "expert")),
    *({"wrap": name} for name in ("cylinder", "torus")),
    *({"shape": "circle"}, {"mask": BAND}, {"text": "L"}, {"scan": "columns"}),
    *({"weave": 0.5}, {"floors": 2}, {"loops": 0.5}, {"rooms": 1}, {"prune": 0.5}),
    *({name: 2} for name in TASKS),
    *(
        {"reveal": "."},
        {"reveal_mask": np.ones((3, 3), bool)},
        {"start": (7, 7)},
        {"finish": (8, 7)},
    ),
]
# Refusals that depend on the very values, and not on the pair.
OF_THE_VALUES = "at the seam|x,y,floor|too fine|is an option of|outside|no space for|height is even"


def is_declared(options):
    values = {name: "own" if value is own else value for name, value in options.items()}
    pairs = (sides for *sides, clash in clashes.MAZE.pairs() if clash.unless != "width")
    return any(one.holds(values) and other.holds(values) for one, other in pairs)


@pytest.mark.parametrize("first", range(len(CHOICES)))
def test_every_pair_of_a_maze_s_options(first):
    for other in (one for one in CHOICES[first + 1 :] if one.keys() != CHOICES[first].keys()):
        options = CHOICES[first] | other
        try:
            maze = hedgerow.generate(14, seed=1, **options)
        except hedgerow.MazeError as refusal:
            if re.search(OF_THE_VALUES, str(refusal)):
                continue
            named = re.fullmatch(r"(\w+)\S* does not go with (\w+)\S*: .+", str(refusal))
            assert named and set(named.groups()) == options.keys(), refusal
            assert is_declared(options)
        else:
            assert not is_declared(options), options
            graph = networkx.Graph(maze.passages().tolist())
            assert networkx.number_connected_components(graph) == options.get("starts", 1)
            assert len(graph) == maze.cell_count


VALUES = {
    **{"weave": 1, "floors": 2, "seamless": True, "cell_mm": 9, "width_mm": 90, "ball_mm": 3},
    **{"solution": True, "level": "easy", "recipes": "5x5_prim_seed-1", "width": 5, "height": 5},
    **{"grid": "hex", "algorithm": "prim", "difficulty": "expert", "scan": "columns", "loops": 1},
    **{"hunt_chance": 1, "max_walk": 3, "pick": "newest", "rooms": 1, "room_size": 2},
    **{"wrap": "torus", "endpoints": "center", "start": "0,0", "finish": "1,1", "names": b"Al"},
    **{"photo": Image.linear_gradient("L"), "trail": "ab", "instruction": "Go.", "quiz": "add:9"},
    **dict.fromkeys(("mask", "reveal_mask"), BAND),
    **dict.fromkeys(TASKS, 2) | {"shade": True, "solver": "a-star"},
    **dict.fromkeys(("text", "reveal", "subtitle", "author", "copyright", "rules"), "Al"),
    **dict.fromkeys(("bookplate", "certificate", "fold"), True) | {"picture": "🍎"},
}


def examples(table):
    for *sides, _ in table.pairs():
        options = {one.option: one.values[0] if one.values else VALUES[one.option] for one in sides}
        yield pytest.param(options, id="+".join(options))


def naming_both(options):
    return r"{}\S* does not go with {}".format(*options)


@pytest.mark.parametrize("options", list(examples(clashes.FILE)))
def test_every_clash_of_a_file(options):
    message, options = naming_both(options), dict(options)
    names = ("weave", "floors", "photo", "loops", "rooms", *TASKS)
    of_the_maze = {name: options.pop(name) for name in names if name in options}
    maze = hedgerow.generate(7, seed=1, **of_the_maze)
    is_a_look = options.keys() & {"style", "seamless", "trail", "quiz", "shade", "solver"}
    format = "pdf" if "fold" in options else "svg" if is_a_look else "laser"
    with pytest.raises(hedgerow.MazeError, match=message):
        maze.render(format, **options)


@pytest.mark.parametrize("options", list(examples(clashes.BOOK)))
def test_every_clash_of_a_book(options):
    rooms = {"rooms": 1} if "room_size" in options else {}
    with pytest.raises(hedgerow.MazeError, match=naming_both(options).removesuffix("_size")):
        hedgerow.make_book("b.pdf", **options | rooms)


def test_the_table_guards_every_way_to_a_maze():
    torus = hedgerow.generate(4, wrap="torus")
    woven = torus.render("json").replace(b'"wrap"', b'"weave": true, "wrap"')
    for way in (
        lambda: torus.with_endpoints("across"),
        lambda: torus.with_endpoints("longest", start=(0, 0)),
        lambda: hedgerow.from_passages(4, 4, [], grid="hex", weave=1),
        lambda: hedgerow.load(io.BytesIO(woven)),
        lambda: hedgerow.generate(text="Mia", reveal="Hi"),
        lambda: hedgerow.generate(20, reveal=".", designed_for="random"),
    ):
        with pytest.raises(hedgerow.MazeError, match="does not go with"):
            way()


def test_released_recipes_that_only_seem_to_clash():
    assert hedgerow.from_recipe("2x2_eller_seed-1_shape-circle").cell_count == 4
    maze = hedgerow.generate(20, reveal=".", seed=1).with_endpoints("random")
    assert hedgerow.from_recipe(maze.recipe) == maze
