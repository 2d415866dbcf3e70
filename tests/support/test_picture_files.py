"""Each kind of picture file opens wherever a picture is taken, and as finely as it needs."""

import base64
import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import hedgerow
from hedgerow.support import images
from hedgerow.support.rendering import capped, fineness
from hedgerow.web import replies

MAZE = hedgerow.generate(9, 6, seed=1, endpoints="border")
ORIENTATION, TURN_CLOCKWISE = 274, 6  # in EXIF
LETTER_L = [(50, 50), (150, 50), (150, 350), (350, 350), (350, 450), (50, 450)]


def load(data):
    return hedgerow.load(io.BytesIO(data))


def svg(body, size=(400, 500), shown=None):
    width, height = shown or size
    box = f'width="{width}" height="{height}" viewBox="0 0 {size[0]} {size[1]}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{body}</svg>'.encode()


def as_file(picture, format, **options):
    picture.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def as_a_phone_saves(picture):
    """A HEIC whose pixels lie on their side, with a note to turn them."""
    exif = Image.Exif()
    exif[ORIENTATION] = TURN_CLOCKWISE
    lying = pillow_heif.from_pillow(picture.convert("RGB").transpose(Image.Transpose.ROTATE_90))
    lying.save(file := io.BytesIO(), exif=exif.tobytes(), quality=80)
    return file.getvalue()


def tiles_of(maze):
    return Image.fromarray((maze.to_array() != 1).repeat(20, 0).repeat(20, 1)).convert("RGB")


def letter_l():
    picture = Image.new("RGB", (400, 500), "white")
    picture.paste("black", (50, 50, 150, 450))
    picture.paste("black", (50, 350, 350, 450))
    return picture


def logo():
    """The letter in white, so that only its transparency shows it."""
    points = " ".join(f"{x},{y}" for x, y in LETTER_L)
    return svg(f'<polygon points="{points}" fill="white"/>', shown=(24, 30))


of_each_new_kind = pytest.mark.parametrize(
    "make", [logo, lambda: as_a_phone_saves(letter_l())], ids=["SVG", "HEIC"]
)


def test_a_heic_is_solved_upright():
    assert load(as_a_phone_saves(tiles_of(MAZE))) == MAZE


def test_a_damaged_heic_is_refused():
    with pytest.raises(hedgerow.MazeError, match="damaged"):
        load(as_a_phone_saves(tiles_of(MAZE))[:200])


def test_the_heic_decoder_is_loaded_only_for_a_heic():
    Path("maze.png").write_bytes(as_file(tiles_of(MAZE), "PNG"))
    code = "import hedgerow, sys; hedgerow.load('maze.png'); sys.exit('pillow_heif' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@of_each_new_kind
@pytest.mark.parametrize("option, width", [("mask", 12), ("reveal_mask", 24)])
def test_a_figure_is_the_same_in_any_kind_of_file(make, option, width):
    Path("figure").write_bytes(make())
    found, expected = (
        hedgerow.generate(width, seed=1, **{option: one}) for one in ("figure", letter_l())
    )
    assert found == expected


@of_each_new_kind
def test_the_page_takes_it_as_a_mask(make):
    code = json.loads(replies.mask(make(), {}).body)["mask"]
    assert hedgerow.generate(12, seed=1, mask=code) == hedgerow.generate(
        12, seed=1, mask=letter_l()
    )


@of_each_new_kind
def test_it_can_be_an_icon(make):
    link = MAZE.render("svg", start_icon=make()).split(b"image/png;base64,")[1].split(b'"')[0]
    icon = Image.open(io.BytesIO(base64.b64decode(link)))
    assert icon.width / icon.height == pytest.approx(3 / 4, abs=0.02)
    stem, gap = (icon.getpixel((icon.width * sixths // 6, icon.height // 4)) for sixths in (1, 5))
    assert stem[3] == 255 and stem != gap


def test_a_refusal_lists_the_kinds():
    with pytest.raises(hedgerow.MazeError, match=r"not a picture \(PNG, .*HEIC, SVG\)"):
        images.open_picture(b"%PDF-1.4")


def embedding(data, label, size):
    link = f"data:{label};base64,{base64.b64encode(data).decode()}"
    return svg(f'<image width="{size[0]}" height="{size[1]}" href="{link}"/>', size)


@pytest.mark.parametrize(
    "format, label",
    [("GIF", "image/gif"), ("WEBP", "image/webp"), ("BMP", "image/png"), ("JPEG", "")],
)
def test_a_picture_within_an_svg_is_read(format, label):
    picture = tiles_of(MAZE)
    assert load(embedding(as_file(picture, format), label, picture.size)) == MAZE


def test_an_svg_within_an_svg_is_drawn_without_other_files():
    letter_l().save("secret.png")
    link = f'<image width="400" height="500" href="{Path("secret.png").resolve()}"/>'
    inner = svg(f'{link}<rect width="400" height="250"/>')
    alpha = np.asarray(images.open_picture(embedding(inner, "image/svg+xml", (400, 500))))[..., 3]
    assert alpha[:990].all() and not alpha[1010:].any()


def walls_of(maze):
    """Each wall's two ends, in cells."""
    is_wall = maze.to_array() == 1
    lying = [(x, y, x + 1, y) for y, x in np.argwhere(is_wall[::2, 1::2]).tolist()]
    return lying + [(x, y, x, y + 1) for y, x in np.argwhere(is_wall[1::2, ::2]).tolist()]


def as_pdf(maze, cell, blank_pages=0):
    canvas = Canvas(file := io.BytesIO(), (842, 1191))
    for _ in range(blank_pages):
        canvas.showPage()
    canvas.transform(cell, 0, 0, -cell, 40, 1100)
    canvas.setLineWidth(0.25)
    canvas.setLineCap(2)
    canvas.lines(walls_of(maze))
    canvas.save()
    return file.getvalue()


def as_svg(maze, wall, shown):
    lines = "".join("M{} {}L{} {}".format(*ends) for ends in walls_of(maze))
    pen = f'stroke="black" stroke-width="{wall}" stroke-linecap="square"'
    path = f'<path transform="translate(2 2)" d="{lines}" {pen}/>'
    return svg(path, (maze.width + 4, maze.height + 4), (shown, shown))


FINE = hedgerow.generate(120, seed=1, endpoints="border")


@pytest.mark.thorough
def test_a_fine_pdf_is_rendered_finely():
    assert load(as_pdf(FINE, cell=2)) == FINE


def test_a_fine_svg_is_rendered_finely():
    assert load(as_svg(FINE, wall=0.25, shown=300)) == FINE


def test_hairlines_are_rendered_until_they_show():
    maze = hedgerow.generate(30, seed=1, endpoints="border")
    drawing = as_svg(maze, wall=0.012, shown=400)
    picture = fineness.fine_enough(lambda side: capped.svg(drawing, side))
    assert np.asarray(images.on_white(picture).convert("L")).min() < 64


def test_a_scan_s_grain_is_not_fine_lines():
    clean = np.asarray(tiles_of(MAZE).convert("L").resize((2000, 1400)))
    grain = np.random.default_rng(1).integers(0, 40, clean.shape)
    pdf = as_file(Image.fromarray((0.8 * clean + grain).astype(np.uint8)), "PDF")
    assert fineness.fine_enough(lambda side: capped.pdf_page(pdf, 0, side)).width < 2100


@pytest.mark.thorough
def test_pages_with_no_maze_are_passed_over():
    found = load(as_pdf(MAZE, cell=40, blank_pages=1))
    assert found == MAZE and found.notes[0].startswith("Page 2 of 2 is read")
    with pytest.raises(hedgerow.MazeError, match=r"page 1, 2, 3 or 4 of 5; on page 1: .* blank"):
        load(as_pdf(MAZE, cell=40, blank_pages=4))
