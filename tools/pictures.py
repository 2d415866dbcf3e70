"""Makes every picture in the docs: `make pictures`."""

import io
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pypdfium2
import trimesh
from PIL import Image, ImageDraw, ImageFont, ImageOps

import hedgerow
from hedgerow import formats
from hedgerow.algorithms import ALGORITHMS
from hedgerow.envs import MazeEnv
from hedgerow.shaping.outlines import OUTLINES
from hedgerow.solvers import SOLVERS
from hedgerow.support import fonts
from hedgerow.support.options import take
from tools.browsing import chromium, open_page, serving
from tools.solid_view import view
from tools.still_life import still_life

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
Captioned = tuple[str, Image.Image]


def drawn(*size: int, **options: Any) -> Image.Image:
    look = take(options, formats.OPTIONS)
    maze = hedgerow.generate(*size, **{"seed": 7} | options)
    return Image.open(io.BytesIO(maze.render("png", **look))).convert("RGB")


def save(name: str, picture: Image.Image) -> None:
    picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(
        FOLDER / name, optimize=True
    )


def sheet(items: Sequence[Captioned], columns: int, size: tuple[int, int]) -> Image.Image:
    width, height = size[0] + 8, size[1] + 30 * any(caption for caption, _ in items)
    page = Image.new("RGB", (columns * width, -(-len(items) // columns) * height), "white")
    font = ImageFont.truetype(fonts.REGULAR, 15)
    for index, (caption, picture) in enumerate(items):
        left, top = index % columns * width, index // columns * height
        page.paste(ImageOps.pad(picture, size, Image.Resampling.LANCZOS, "white"), (left + 4, top))
        ImageDraw.Draw(page).text((left + width / 2, top + size[1]), caption, "#444", font, "ma")
    return page


def cat() -> Image.Image:
    picture = Image.new("L", (220, 200), 255)
    pen = ImageDraw.Draw(picture)
    pen.ellipse((5, 40, 215, 195), 0)
    for left, ear in ((52, [(14, 95), (22, 2), (95, 50)]), (134, [(206, 95), (198, 2), (125, 50)])):
        pen.polygon(ear, 0)
        pen.ellipse((left, 92, left + 34, 124), 255)
    pen.polygon([(94, 140), (126, 140), (110, 162)], 255)
    return picture


def headline() -> None:
    pictures = (
        drawn(12, solution=True),
        drawn(8, grid="polar", endpoints="center", shade=True),
        drawn(9, weave=1, solution=True),
        drawn(14, shape="🦕", grid="organic", start_icon="🦕", finish_icon="🥚"),
        drawn(text="Mia", grid="organic", endpoints="across"),
        drawn(23, 21, reveal="♥", solution=True, solution_color="#f06595"),
    )
    save("headline.png", sheet([("", picture) for picture in pictures], 6, (230, 230)))


def halfway(solver: str) -> Image.Image:
    maze = hedgerow.generate(15, 10, seed=4, algorithm="kruskal", endpoints="corners")
    gif = Image.open(io.BytesIO(maze.render("gif", solver=solver, frames=3)))
    gif.seek(1)
    return gif.convert("RGB")


def mazes() -> None:
    for name in ALGORITHMS:
        save(f"{name}.png", drawn(16, 10, algorithm=name, shade=True))
    picks = ("oldest", "newest:50,oldest:50", "random", "newest:90,random:10", "newest")
    mixes = [(pick, drawn(20, algorithm="growing-tree", pick=pick, shade=True)) for pick in picks]
    save("picks.png", sheet(mixes, 5, (190, 190)))
    sizes = {"square": (12,), "hex": (11, 12), "triangle": (17, 10), "polar": (7,), "octagon": (9,)}
    grids = [(grid, drawn(*size, grid=grid, solution=True)) for grid, size in sizes.items()]
    save("grids.png", sheet(grids, 5, (190, 190)))
    widths = {"square": 21, "hex": 19, "triangle": 31}
    outlines = [
        (shape if grid == "triangle" else "", drawn(width, grid=grid, shape=shape))
        for grid, width in widths.items()
        for shape in OUTLINES
    ]
    save("outlines.png", sheet(outlines, 6, (160, 160)))
    words = [("", drawn(text="Anna", solution=True)), ("", drawn(text="ნინო", grid="hex"))]
    save("words.png", sheet(words, 2, (490, 210)))
    others = (
        ("a picture", drawn(30, mask=cat(), endpoints="across")),
        ("loops=0.5", drawn(16, loops=0.5, solution=True)),
        ("rooms=4", drawn(18, rooms=4, solution=True)),
    )
    save("masks-loops-rooms.png", sheet(others, 3, (320, 300)))
    save("solvers.png", sheet([(name, halfway(name)) for name in SOLVERS], 3, (320, 230)))
    hedgerow.generate(16, 9, seed=7).save(FOLDER / "carving.gif", frames=180, seconds=12)


def puzzles() -> None:
    def plain_and_solved(*size: int, **options: Any) -> list[Captioned]:
        return [("", drawn(*size, solution=shown, **options)) for shown in (False, True)]

    crossed = ({"width": 14}, {"width": 27, "shape": "star"}, {"text": "Jo"})
    save("across.png", sheet([("", drawn(solution=True, **o)) for o in crossed], 3, (320, 300)))
    save("expert.png", sheet(plain_and_solved(25, difficulty="expert"), 2, (400, 400)))
    parts = [
        sheet(plain_and_solved(reveal_mask=cat()), 2, (480, 440)),
        sheet(plain_and_solved(reveal="I ♥ U"), 2, (480, 160)),
    ]
    both = ImageOps.expand(parts[0], (0, 0, 0, parts[1].height), "white")
    both.paste(parts[1], (0, parts[0].height))
    save("reveal.png", both)
    tasks = [
        drawn(14, keys=3, seed=4, solution=True),
        drawn(8, grid="polar", treasures=6),
        drawn(12, grid="hex", hazards=5),
        drawn(14, starts=4),
    ]
    save("tasks.png", sheet([("", one) for one in tasks], 2, (480, 520)))
    spelled = drawn(9, seed=1, trail="BUTTERFLY")
    counted = drawn(8, grid="hex", seed=2, trail="3,6,9,12,15", solution=True)
    save("trails.png", sheet([("", spelled), ("", counted)], 2, (360, 330)))
    quiz = {"algorithm": "kruskal", "seed": 1, "quiz": "times:7"}
    asked, answered = drawn(6, **quiz), drawn(6, solution=True, **quiz)
    save("quiz.png", sheet([("", asked), ("", answered)], 2, (480, 520)))


def kinds() -> None:
    def row(name: str, size: tuple[int, int], *pictures: Image.Image) -> None:
        save(name, sheet([("", picture) for picture in pictures], len(pictures), size))

    pebbles = ({"width": 13, "mask": cat()}, {"width": 24, "text": "Zoë"}, {"width": 9})
    row("organic.png", (320, 280), *(drawn(grid="organic", solution=True, **o) for o in pebbles))
    rings = ({"width": 14, "shape": "heart"}, {"width": 15, "mask": cat()}, {"width": 10})
    row("contour.png", (320, 280), *(drawn(grid="contour", endpoints="across", **o) for o in rings))
    row("illustrated.png", (420, 400), *(drawn(15, picture=emoji) for emoji in "🦀🐶🐠🤖"))
    tubes = (drawn(10, grid=grid, style="inset", endpoints="across") for grid in ("square", "hex"))
    row("weaves.png", (320, 320), drawn(11, weave=1, solution=True), *tubes)
    tile = np.asarray(drawn(8, grid="hex", wrap="torus", seamless=True))
    tiled = Image.fromarray(np.tile(tile, (2, 2, 1)))
    row("wraps.png", (400, 300), drawn(14, 10, wrap="cylinder", solution=True), tiled)
    row("floors.png", (900, 400), drawn(9, 12, floors=3, solution=True))


def reports() -> None:
    maze = {"algorithm": "kruskal", "endpoints": "corners", "cell_size": 32}
    plain = hedgerow.generate(10, 8, seed=7, algorithm="kruskal", endpoints="corners")
    right = plain.solve().tolist()
    x, y = right[len(right) // 2]
    wrong = right[: len(right) // 2] + [[x, row] for row in range(y, plain.height)]
    pictures = (
        ("shade=numbers", drawn(10, 8, shade=plain.distances(plain.finish), **maze)),
        ("route=answer, solution=True", drawn(10, 8, route=wrong, solution=True, **maze)),
        ('solver="a-star"', drawn(10, 8, solver="a-star", **maze)),
    )
    size = pictures[0][1].size  # the first has a key below it, and the mazes should stand level
    level = [
        (name, ImageOps.pad(one, size, color="white", centering=(0, 0))) for name, one in pictures
    ]
    sheet(level, 3, size).quantize().save(FOLDER / "reports.png", optimize=True)


def research() -> None:
    options = {"algorithm": "kruskal", "endpoints": "corners"}
    maze = hedgerow.generate(6, seed=7, **options)
    right = maze.solve()
    through_a_wall = [(x, 0) for x in range(6)] + [(5, y) for y in range(1, 6)]
    answers = {"Right": right, "Through walls": through_a_wall, "Stops short": right[:-4]}
    judged = [
        (name, drawn(6, route=answer, cell_size=48, **options)) for name, answer in answers.items()
    ]
    sheet(judged, 3, judged[0][1].size).quantize().save(FOLDER / "scoring.png", optimize=True)

    batch = hedgerow.generate_batch(4, 8, seed=7, endpoints="random")
    rows = {"images": batch.images(), "targets": batch.targets()}
    tiles = [
        (f"{name}()[{index}]", Image.fromarray(pixels).convert("RGB").resize((204, 204), 0))
        for name, arrays in rows.items()
        for index, pixels in enumerate(arrays)
    ]
    sheet(tiles, 4, (204, 204)).quantize().save(FOLDER / "batch.png", optimize=True)


def book() -> None:
    with TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("cover.pdf", "book.pdf")]
        source = FOLDER.parent.parent / "examples/little-explorers.toml"
        hedgerow.make_book(paths[1], source=source, cover=paths[0])
        cover, inside = (pypdfium2.PdfDocument(path.read_bytes()) for path in paths)
    front = cover[0].render(crop=(cover[0].get_width() - 621, 9, 9, 9)).to_pil()
    pages = [ImageOps.expand(inside[n].render().to_pil(), 2, "#bbb") for n in (6, 24, 43)]
    save("book.png", sheet([("", page) for page in (front, *pages)], 4, (280, 360)))


def dungeon() -> None:
    maze = hedgerow.generate(24, 15, rooms=6, prune=0.7, endpoints="across", seed=3)
    with TemporaryDirectory() as folder:
        maze.save(Path(folder, "level.tmx"), corridor_tiles=2)
        command = ["tmxrasterizer", "--hide-layer", "dead_ends", "level.tmx", "level.png"]
        subprocess.run(
            command, cwd=folder, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, check=True
        )
        save("dungeon.png", Image.open(Path(folder, "level.png")).convert("RGB"))


def puzzle_box() -> None:
    """The two parts as they are printed, and then the box half open and shut."""
    data = hedgerow.generate(12, 8, wrap="cylinder", seed=7).render("stl")
    parts = trimesh.load_mesh(io.BytesIO(data), "stl").split()
    core, sleeve = (
        part.triangles - (*part.bounds.mean(axis=0)[:2], 0)
        for part in sorted(parts, key=lambda part: part.bounds[0, 0])
    )
    clearance, cap, half_open = 0.3, 2, 36
    shut = sleeve * (1, -1, -1) + (0, 0, core[..., 2].max() + clearance + cap)
    # A quarter turn brings the sleeve's pin to the back, where it can be seen from above.
    pin_at_the_back = sleeve[..., [1, 0, 2]] * (1, -1, 1)
    gold, green = (240, 178, 74), (62, 150, 112)
    placed = (
        (core, 0, gold),
        (pin_at_the_back, 52, green),
        (core, 124, gold),
        (shut + np.array([0, 0, half_open]), 124, green),
        (core, 176, gold),
        (shut, 176, green),
    )
    meshes = [(mesh + np.array([x, 0, 0]), colour) for mesh, x, colour in placed]
    view(meshes, 980, degrees_up=24).save(FOLDER / "puzzle-box.png", optimize=True)


def portrait() -> None:
    photo = still_life()
    poster = drawn(100, photo=photo)
    detail = poster.crop((760, 380, 1360, 830))
    three = sheet([("", photo), ("", poster), ("", detail)], 3, (560, 420))
    three.quantize(64).save(FOLDER / "portrait.png", optimize=True)  # `save` would band its greys


def environment() -> None:
    frames = []
    for options in ({"keys": 3, "treasures": 2}, {"hazards": 3, "view": "full"}):
        env = MazeEnv("rgb_array", width=10, **options)
        env.reset(seed=1)
        for action in (1, 2, 2):
            env.step(action)
        frames.append(("", Image.fromarray(env.render())))
    save("environment.png", sheet(frames, len(frames), frames[0][1].size))


def page() -> None:
    views = {
        "page.png": "width=22&height=14&seed=7&solution=true",
        "watch.png": "view=watch&width=16&height=10&seed=7&algorithm=growing-tree"
        "&pick=newest:70,random:30&step=301",
    }
    with serving() as address, chromium() as browser:
        tab = browser.new_page(viewport={"width": 1160, "height": 700})
        for name, query in views.items():
            open_page(tab, f"{address}?{query}")
            tab.wait_for_load_state("networkidle")
            tab.screenshot(path=FOLDER / name)


if __name__ == "__main__":
    headline()
    mazes()
    puzzles()
    kinds()
    reports()
    research()
    book()
    dungeon()
    puzzle_box()
    portrait()
    environment()
    page()
