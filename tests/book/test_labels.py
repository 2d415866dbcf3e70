import ast
import re
from pathlib import Path

import pytest
from test_books import texts
from test_lessons import KINDS, PLAIN

import hedgerow
from hedgerow.book.labels import LABELS

SOURCE = Path(hedgerow.__file__).parent
THAT_PRINT = ("book/**/*", "drawing/teaching/*", "drawing/items")


@pytest.mark.thorough
def test_with_every_label_replaced_no_english_is_left():
    sections = [PLAIN, *KINDS.values(), PLAIN | {"keys": 1, "treasures": 1, "key_icon": "🦴"}]
    for trail in ("1,2,3", "2,4,6", "3,8,13", "9,6,3", "25,50,75", "1,4,9", "да,нет"):
        sections.append(PLAIN | {"trail": trail})
    sections[3] = PLAIN | {"trail": "КОТ"}
    sections.append({"theme": "animals", "count": 8})
    labels = {name: f"слово {number}" for number, name in enumerate(LABELS)}
    made = hedgerow.make_book("b.pdf", sections=sections, seed=1)
    labels |= {puzzle["caption"]: "Помоги мышке" for puzzle in made["puzzles"][-8:]}
    hedgerow.make_book("b.pdf", cover="c.pdf", sections=sections, labels=labels, seed=1)
    hedgerow.make_book("s.pdf", layout="worksheet", show_level=True, labels=labels, **PLAIN)
    hedgerow.make_book("f.pdf", layout="worksheet", fold=True, labels=labels, **PLAIN)
    written = " ".join(text for path in Path().glob("*.pdf") for text in texts(path))
    assert "Помоги мышке" in written
    assert not re.findall(r"[A-Za-z]{2,}", written)  # a key or a start has one letter


def test_every_text_that_a_book_can_print_has_a_label():
    printed = set()
    for path in (path for files in THAT_PRINT for path in SOURCE.glob(f"{files}.py")):
        if path.name in ("names.py", "remarks.py"):  # their notes go to the maker's screen
            continue
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "tr_count"):
                printed |= {one.value for one in node.args if isinstance(one, ast.Constant)}
    assert len(printed) > 15 and printed <= set(LABELS.values())


@pytest.mark.parametrize(
    "labels, expected",
    [
        ("follow:Suis", "Suis 1, 4, 9"),
        ("maze:Jeu,follow:Vite, suis {trail} !", "Vite, suis 1, 4, 9 !"),
        ({"Follow {trail}": "{trail}, go"}, "1, 4, 9, go"),
        ({"follow": "{trail.__class__} {0} {x} %s { {trail}"}, "{trail.__class__} {0} {x} %s { 1,"),
        ({"follow": "{trail:>999999} {trail!r} {trail}"}, "{trail:>999999} {trail!r} 1, 4, 9"),
    ],
)
def test_only_a_plain_placeholder_is_filled_in(labels, expected):
    hedgerow.make_book("s.pdf", layout="worksheet", trail="1,4,9", labels=labels, **PLAIN)
    assert expected in texts("s.pdf")[0]
    hedgerow.make_book("t.pdf", layout="worksheet", trail="1,4,9", **PLAIN)
    assert "Follow 1, 4, 9" in texts("t.pdf")[0]


def test_a_wrong_name_gets_a_suggestion():
    with pytest.raises(hedgerow.MazeError, match="did you mean certificate"):
        hedgerow.make_book("b.pdf", labels="certifikate:Urkunde")


def test_the_docs_list_every_label():
    listed = (Path(__file__).parents[2] / "docs/printing.md").read_text()
    patterned = r"_(title|rule)$|_\d+s$"
    assert all(f"`{name}`" in listed for name in LABELS if not re.search(patterned, name))
