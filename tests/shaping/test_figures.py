"""A maze fills the figure that a person sees in a picture. The pictures are drawn here."""

import io
import json

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import hedgerow
from hedgerow.support import fonts

SIZE = (600, 500)
BODY, HEAD, LEG = (120, 180, 440, 380), (360, 90, 520, 250), (170, 340, 230, 450)
Y, X = np.mgrid[: SIZE[1], : SIZE[0]]


def animal(ink, ground, mode="RGB", eye=None, **pen):
    picture = ground.copy() if isinstance(ground, Image.Image) else Image.new(mode, SIZE, ground)
    draw = ImageDraw.Draw(picture)
    draw.rectangle(LEG, ink, **pen)
    draw.ellipse(BODY, ink, **pen)
    draw.ellipse(HEAD, ink, **pen)
    if eye:
        draw.ellipse((430, 130, 480, 180), "white")
        draw.ellipse((445, 145, 470, 170), eye)
    return picture


def with_marks(picture, *boxes, **pen):
    for box in boxes:
        ImageDraw.Draw(picture).rectangle(box, **pen)
    return picture


def as_jpeg(picture):
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=70)
    return Image.open(file)


def photographed(picture):
    light = 0.95 - 0.4 * X / 600 - 0.2 * ((Y - 250) / 250) ** 2 - 0.1 * np.tanh((X - 100) / 40)
    grain = np.random.default_rng(1).normal(0, 4, (*X.shape, 3))
    shades = np.asarray(picture) * 0.9 * light[..., None] + grain
    return as_jpeg(Image.fromarray(shades.clip(0, 255).astype(np.uint8)))


def shaded(picture):
    light = 0.83 - 0.15 * np.tanh((Y - 300 - X / 10) / 8)
    return as_jpeg(Image.fromarray((np.asarray(picture) * light[..., None]).astype(np.uint8)))


def on_a_desk(sheet):
    desk = Image.new("RGB", SIZE, "saddlebrown")
    desk.paste(sheet.resize((480, 400)), (50, 60))
    return desk


def cells(mask, width=40):
    rows = json.loads(hedgerow.generate(width, mask=mask).render("json"))["cells"]
    return np.array([[digit != "." for digit in row] for row in rows])


def overlap(one, other):
    assert abs(len(one) - len(other)) <= 1
    one, other = one[: len(other)], other[: len(one)]
    return (one & other).sum() / (one | other).sum()


CHECKS = Image.fromarray(np.where((X // 16 + Y // 16) % 2, 255, 210).astype("u1")).convert("RGB")
RULED = Image.fromarray(np.where(Y % 30 < 2, 190, 255).astype("u1")).convert("RGB")
OUTLINE = {"outline": "black", "width": 4}
PICTURES = {
    "grey with a black eye": lambda: as_jpeg(animal("silver", "white", eye="black")),
    "pale pink": lambda: as_jpeg(animal("#ffe0d0", "white", eye="black")),
    "pale alone": lambda: animal("lightyellow", "white"),
    "as bright as its ground": lambda: as_jpeg(animal("#ff6060", "#30b030")),
    "light on dark": lambda: as_jpeg(animal("gold", "navy", eye="black")),
    "white on black": lambda: animal("white", "black"),
    "on checks": lambda: as_jpeg(animal("orange", CHECKS, eye="black")),
    "uneven light": lambda: photographed(animal("#222", "white")),
    "grey in uneven light": lambda: photographed(animal("grey", "white", eye="black")),
    "blurred": lambda: animal("black", "white").filter(ImageFilter.GaussianBlur(6)),
    "specks": lambda: with_marks(animal(0, 255, "L"), (590, 490, 594, 494), (2, 2, 3, 3), fill=0),
    "framed": lambda: with_marks(animal("red", "white"), (9, 9, 590, 490), **OUTLINE),
    "a scan's dark edge": lambda: with_marks(animal(0, 255, "L"), (0, 0, 5, 500), fill=0),
    "line drawing": lambda: as_jpeg(animal("white", "white", eye="black", **OUTLINE)),
    "broken line": lambda: with_marks(
        animal("white", "white", **OUTLINE), (110, 275, 130, 283), fill="white"
    ),
    "line drawing in uneven light": lambda: photographed(animal("white", "white", **OUTLINE)),
    "line drawing, cut out": lambda: animal(None, (0, 0, 0, 0), "RGBA", **OUTLINE),
    "half transparent": lambda: animal((0, 0, 0, 90), (0, 0, 0, 0), "RGBA"),
    "a clear corner": lambda: with_marks(animal("black", "white", "RGBA"), (0, 0, 0, 0), fill=0),
    "a clear margin": lambda: animal("navy", "white", "RGBA").crop((-50, -50, 650, 550)),
    "cropped tight": lambda: as_jpeg(
        animal("silver", "white", eye="black").crop((120, 90, 521, 451))
    ),
    "half in shadow": lambda: shaded(animal("white", "white", **OUTLINE)),
    "on a desk": lambda: photographed(on_a_desk(animal("black", "white"))),
    "on ruled paper": lambda: animal(None, RULED, outline="navy", width=4),
    "a sprite": lambda: animal("pink", "white", eye="black").resize((60, 50), 0),
    "large": lambda: as_jpeg(animal("pink", "white", eye="black").resize((3000, 2500))),
}


@pytest.mark.thorough
@pytest.mark.parametrize("name", PICTURES)
def test_the_maze_fills_the_figure(name):
    assert overlap(cells(PICTURES[name]()), cells(np.asarray(animal(1, 0, "1")))) > 0.93


def lettered(text, ink="black", font=fonts.REGULAR, size=200):
    picture = Image.new("RGB", (size * 8, size * 3), "white")
    ImageDraw.Draw(picture).multiline_text((20, 20), text, ink, ImageFont.truetype(font, size))
    return picture


def ring(thickness):
    picture = Image.new("L", SIZE, 255)
    ImageDraw.Draw(picture).ellipse((90, 40, 510, 460), outline=0, width=thickness)
    return picture


@pytest.mark.parametrize(
    "picture",
    [
        lettered("Boo! 808\nPadding"),
        lettered("Oj i", "red", fonts.BOLD, 60),
        with_marks(lettered("Acme Ltd", font=fonts.BOLD, size=60), (500, 0, 670, 170), fill=0),
        with_marks(Image.new("L", SIZE), (200, 100, 600, 180), (200, 300, 600, 380), fill=255),
        with_marks(Image.new("L", SIZE), (60, 60, 540, 440), fill=255),
        ring(60).filter(ImageFilter.GaussianBlur(12)),
        ring(30),
        ring(90).resize((2400, 2000), Image.Resampling.BICUBIC),
        ring(90).crop((110, 60, 490, 440)),
        as_jpeg(animal("black", "white", eye="black")),
        Image.fromarray(np.pad(np.pad(np.ones((26, 26), bool), 1), 2, constant_values=True)),
    ],
    ids=[
        "words",
        "red words",
        "logo",
        "tight E",
        "tight frame",
        "soft",
        "thin ring",
        "large",
        "cropped",
        "an eye",
        "pixel art",
    ],
)
def test_one_ink_on_white_is_taken_as_it_is_with_its_holes(picture):
    grey = np.asarray(picture.convert("L"))
    assert np.array_equal(cells(picture, 150), cells(grey < (int(grey.min()) + 256) // 2, 150))


def test_a_coloured_figure_keeps_a_real_gap():
    picture = Image.new("RGB", SIZE, "white")
    ImageDraw.Draw(picture).ellipse((90, 40, 510, 460), outline="pink", width=120)
    found = cells(as_jpeg(with_marks(picture, (120, 220, 180, 280), fill="brown")))
    assert not found[20, 20] and found[20, 5] and found[20, 35]


def test_a_plain_card_is_a_rectangle():
    assert cells(Image.new("RGBA", (90, 60), "pink").crop((-9, -9, 99, 69))).all()
