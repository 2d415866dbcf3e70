import io
from itertools import combinations
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image

import hedgerow
from hedgerow.book import building, inks, order
from hedgerow.book.themes import THEMES
from hedgerow.formats.print.paper import Box
from hedgerow.support.fonts import colour_emoji

BOX = Box(0, 0, 500, 640)
SCENE = '[[scenes]]\npicture = "🍎"\nstart_icon = "🐛"\nfinish_icon = "🍏"\n'


def chosen(**options):
    return building.choose(order.place_order({"seed": 1, **options})).puzzles


def task_of(puzzle):
    return {item.kind for item in puzzle.maze.plan.items} - {"lock"}


@pytest.fixture(scope="module")
def section():
    return chosen(theme="animals", count=8, level="beginner-easy")


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_a_theme_has_sixteen_scenes_whose_scenery_is_nothing_else(theme):
    assert len({scene.picture for scene in theme.scenes}) >= 16
    scenery = {*theme.overhead.split(), *theme.underfoot.split()}
    for scene in theme.scenes:
        used = {scene.start, scene.finish, scene.treasure or theme.treasure, theme.hazard}
        assert all(map(colour_emoji.has, {scene.picture, *used, *scenery}))
        assert not used & scenery


def test_no_two_scenes_have_one_caption():
    captions = [scene.caption for theme in THEMES.values() for scene in theme.scenes]
    assert len(set(captions)) == len(captions)


@pytest.mark.thorough
def test_tasks_take_turns_while_difficulty_rises(section):
    ratings = [hedgerow.from_recipe(str(one.maze.recipe)).stats().difficulty for one in section]
    assert ratings == sorted(ratings) and ratings[3] < 8 <= ratings[4] and ratings[-1] < 24
    tasks = list(map(task_of, section))
    assert len(set().union(*tasks)) >= 3 and any(tasks[:4]) and not all(tasks[4:])


def test_an_instruction_shows_as_many_items_as_its_maze_has(section):
    with_examples = [one for one in section if task_of(one) & {"treasure", "hazard"}]
    assert with_examples
    for puzzle in with_examples:
        (kind,) = task_of(puzzle)
        assert puzzle.look["examples"] == [puzzle.look[f"{kind}_icon"]] * len(
            puzzle.maze.plan.items
        )


def test_no_keys_means_no_task():
    assert not any(map(task_of, chosen(theme="sea", count=3, level="beginner", keys=0)))


def test_figures_are_large_and_cover_nothing(section):
    for puzzle in section:
        drawing, cell = inks.drawn(puzzle, BOX)
        wide, high = np.multiply(drawing.extent, cell)
        assert 0.85 * BOX.width < wide < BOX.width + 1 and 0.85 * BOX.height < high < BOX.height + 1
        figures = [one for one in drawing.layers if one.picture and one.role not in ("art", "item")]
        walls = np.vstack([one.paths.points for one in drawing.layers if one.role == "walls"])
        for figure in figures:
            low, top = figure.paths.points
            assert not ((walls > low) & (walls < top)).all(axis=1).any()
            assert figure.role != "finish" or (top - low).max() * cell > 80
        for one, other in combinations((figure.paths.points for figure in figures), 2):
            assert ((one[1] <= other[0] + 1e-6) | (other[1] <= one[0] + 1e-6)).any()
        assert {"start", "finish", "scenery"} == {figure.role for figure in figures}


def test_grey_art_has_no_tint_too_faint_to_print(section):
    for layer in inks.drawn(section[0], BOX)[0].layers:
        if layer.picture:
            pixels = np.asarray(Image.open(io.BytesIO(layer.picture)).convert("RGBA"))
            shown = pixels[pixels[..., 3] == 255][:, :3]
            assert shown.max() <= 0.9 * 255 and not np.ptp(shown, axis=1).any()


@pytest.mark.parametrize("color", [False, True])
def test_only_a_book_in_colour_has_colour_and_neither_has_transparency(color):
    hedgerow.make_book("b.pdf", count=1, theme="farm", color=color, seed=1)
    for page in pypdfium2.PdfDocument("b.pdf"):
        pixels = np.asarray(page.render().to_pil().convert("RGB"))
        if pixels.min() == 255:  # the blank page before the certificate
            continue
        assert (np.ptp(pixels, axis=2).max() > 100) if color else not np.ptp(pixels, axis=2).any()
    assert b"/SMask" not in Path("b.pdf").read_bytes()


def test_a_later_section_goes_on_with_other_scenes():
    puzzles = chosen(theme="sea", level="beginner", keys=0, sections=[{"count": 2}, {"count": 2}])
    assert len({one.caption for one in puzzles}) == 4
    assert len({one.maze.plan.grid.art for one in puzzles}) == 4


def test_a_very_wide_picture_is_turned():
    wide, square = chosen(picture="🚤,🍎", level="beginner")
    assert wide.is_turned and not square.is_turned and wide.maze.plan.grid.is_illustrated


def test_a_file_defines_its_own_scenes():
    Path("in").mkdir()
    colour_emoji.picture("🏠", 300).save("in/house.png")
    own = SCENE.replace("scenes", "sections.scenes").replace("🍎", "house.png")
    Path("in/b.toml").write_text(
        f'{SCENE}caption = "Top {{level}}"\n[[sections]]\n[[sections]]\n{own}caption = "Home"',
        encoding="utf-8",
    )
    made = hedgerow.make_book("b.pdf", source="in/b.toml", seed=1)
    assert [one["caption"] for one in made["puzzles"]] == ["Top {level}", "Home"]
    assert "Home" in pypdf.PdfReader("b.pdf").pages[made["puzzles"][1]["page"] - 1].extract_text()


@pytest.mark.parametrize(
    "second, message",
    [
        (SCENE.replace("start_icon", "start"), "scene 2, key start: .*did you mean start_icon"),
        (SCENE.replace('finish_icon = "🍏"', ""), "scene 2, key finish_icon: every scene needs"),
        (SCENE.replace("🍎", "none.png"), "scene 2, key picture: .*none.png"),
        (SCENE + "caption = 3", "scene 2, key caption: caption must be text"),
        (SCENE.replace("🐛", "../bug.png"), "scene 2: .*key start_icon: .*outside the book's"),
        (SCENE.replace("🍎", ".hidden.png"), "scene 2: .*key picture: .*is hidden"),
    ],
)
def test_a_sloppy_scene_is_named_with_its_key(second, message):
    Path("b.toml").write_text(SCENE + second, encoding="utf-8")
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.make_book(source="b.toml")


@pytest.mark.parametrize("scenes", ["🍎", [], ["🍎"], {"picture": "🍎"}])
def test_scenes_are_a_list_of_tables(scenes):
    with pytest.raises(hedgerow.MazeError, match="scenes must be a list of tables"):
        hedgerow.make_book("b.pdf", scenes=scenes)


@pytest.mark.thorough
def test_a_thin_picture_reaches_its_level_on_a_small_page():
    assert all(
        one.level == 1 for one in chosen(theme="dinosaurs", count=3, level="easy", page="5x8in")
    )
