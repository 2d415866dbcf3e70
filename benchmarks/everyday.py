"""The slowest common jobs, as whole commands: the median of 5 runs. Each aims at one second."""

from collections.abc import Iterator
from contextlib import chdir
from tempfile import TemporaryDirectory

from benchmarks.measuring import TARGET_COLUMNS, Row, at_most, command
from tools.still_life import still_life

TITLE = "Everyday jobs"
COLUMNS = TARGET_COLUMNS
_JOBS = (
    "generate --keys 3 -o keys.pdf",
    "generate --text Anna --endpoints across -o anna.pdf",
    "generate --quiz times:7 -o quiz.pdf",
    "generate 20 --mask photo.png -o outline.svg",
    "generate 14 --picture 🦀 -o crab.pdf",
    "generate --picture 🐶 -o dog.png",
    "generate --reveal 🐱 --solution -o cat.pdf",
    "generate --photo photo.png -o portrait.pdf",
    "generate 12x8 --wrap cylinder -o box.stl",
    "generate 20 --grid contour --shape heart -o heart.dxf",
    "book --count 20 -o book.pdf --cover cover.pdf",
    "book --count 8 --theme animals --color -o animals.pdf",
)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder, chdir(folder):
        still_life().save("photo.png")
        for job in _JOBS:
            yield f"`{job}`", *at_most(command(*job.split(), "--seed", 1, runs=5).seconds, 1, " s")
