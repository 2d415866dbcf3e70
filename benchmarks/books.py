"""The whole command, `hedgerow book --count N`, with its defaults."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import TARGET_COLUMNS, Row, at_most, command

TITLE = "Books"
COLUMNS = TARGET_COLUMNS
_CLASS = (
    "Anna,Muhammad,Jiří,Eva,Max,Olivia,Kristýna Kratochvílová,Magdaléna Křivohlávková,Anne-Marie,"
    "Zoë,Christopher,Alexandria,Liam,Noah,Sofía,Björn,Mary Jane,Александра,Ελένη,ნინო,שרה,محمد,"
    "Isabella,Li,Maximilian,Tomáš,Wojciech,Nguyễn,Charlotte,O'Brien"
)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        book, costs = Path(folder, "book.pdf"), []
        for count in (100, 1000):
            seconds = command("book", "--count", count, "--seed", 1, "-o", book).seconds
            costs.append((seconds, book.stat().st_size / 1e6))
        themed = command("book", "--count", 100, "--theme", "animals", "--seed", 1, "-o", book)
        themed_size = book.stat().st_size / 1e6
        names = command("book", "--layout", "worksheet", "--text", _CLASS, "--seed", 1, "-o", book)
    (seconds, size), (more_seconds, more_size) = costs
    yield "100 puzzles: time", *at_most(seconds, 5, " s")
    yield "100 puzzles: file", *at_most(size, 5, " MB")
    yield "100 illustrated puzzles: time", *at_most(themed.seconds, 15, " s")
    yield "100 illustrated puzzles: file", *at_most(themed_size, 25, " MB")
    yield "Worksheets of 30 names: time", *at_most(names.seconds, 5, " s")
    yield "1,000 puzzles over 100: time", *at_most(more_seconds / seconds, 12)
    yield "1,000 puzzles over 100: file", *at_most(more_size / size, 12)
