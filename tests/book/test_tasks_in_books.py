"""Books of puzzles with tasks."""

import pypdfium2
import pytest
from task_oracle import Puzzle

import hedgerow
from hedgerow import MazeError


@pytest.mark.thorough
def test_each_section_has_its_task_and_its_instruction(tmp_path):
    sections = [{}, {"hazards": 3}, {"starts": 4, "level": "beginner-easy"}, {"treasures": 10}]
    made = hedgerow.make_book(tmp_path / "book.pdf", keys=2, count=2, sections=sections, seed=1)
    wanted = [("key", 2, "Fetch"), ("hazard", 3, "danger"), ("start", 4, "Only one")]
    wanted.append(("treasure", 10, "Collect 10"))
    pages = pypdfium2.PdfDocument(tmp_path / "book.pdf")
    for index, entry in enumerate(made["puzzles"]):
        kind, count, words = wanted[index // 2]
        maze = hedgerow.from_recipe(entry["recipe"])
        assert {item.kind for item in maze.items} - {"lock"} == {kind}
        assert len(Puzzle(maze).of_kind(kind)) == count
        assert maze.cell_count >= 14 * count
        assert entry["difficulty"] == maze.stats().difficulty
        assert words in pages[entry["page"] - 1].get_textpage().get_text_range()


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"keys": 6, "width": 4}, "has room for keys=6"),
        ({"keys": 2, "trail": "CAT"}, "one task"),
        ({"key_icon": "🦴"}, "applies only with keys"),
        ({"recipes": "9x9_prim_seed-1_keys-1", "trail": "CAT"}, "one task"),
    ],
)
def test_a_task_that_cannot_be_is_refused(options, cause, tmp_path):
    with pytest.raises(MazeError, match=cause):
        hedgerow.make_book(tmp_path / "book.pdf", count=1, **options)
