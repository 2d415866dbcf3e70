import numpy as np
import pypdfium2
import pytest
from PIL import Image
from test_books import texts
from test_lessons import PLAIN

import hedgerow

ROUTE = (0xF0, 0x54, 0x2D)
SCALE = 2


def cover(**options):
    hedgerow.make_book("b.pdf", cover="c.pdf", page="6x9in", seed=1, **options)
    return np.asarray(pypdfium2.PdfDocument("c.pdf")[0].render(scale=SCALE).to_pil())[..., :3]


def front_of(picture):
    return picture[:, -round(6.1 * 72 * SCALE) :]


@pytest.mark.parametrize("pixels, notes", [((125, 185), ["20 pixels an inch"]), ((1250, 1850), [])])
def test_art_with_too_few_pixels_gets_a_note(pixels, notes):
    """The front with its bleed is 9.25 in high."""
    Image.new("RGB", pixels, "red").save("art.png")
    made = hedgerow.make_book(
        "b.pdf", cover="c.pdf", cover_art="art.png", page="6x9in", seed=1, sections=[PLAIN]
    )
    for note, expected in zip(made.get("notes", []), notes, strict=True):
        assert expected in note and "c.pdf" in note


@pytest.mark.thorough
def test_three_layouts_each_have_a_solved_maze_and_a_badge():
    fronts = []
    for layout in ("burst", "card", "band"):
        fronts.append(front_of(cover(theme="sea", count=2, level="beginner", cover_layout=layout)))
        assert (fronts[-1] == ROUTE).all(axis=2).sum() > 1000
        assert "Ages 4–6" in texts("c.pdf")[0]
    assert all((fronts[n] != fronts[n - 1]).any(axis=2).mean() > 0.4 for n in range(3))


@pytest.mark.parametrize(
    "options, badge",
    [({}, None), ({"ages": "12+"}, "Ages 12+"), ({"trail": "CAT", "ages": "none"}, None)],
)
def test_adults_get_no_badge_unless_it_is_asked_for(options, badge):
    cover(**PLAIN, **options)
    assert badge in texts("c.pdf")[0] if badge else "Ages" not in texts("c.pdf")[0]


@pytest.mark.parametrize("size, front, back", [((60, 90), 1, 0), ((125, 92), 1, 1)])
def test_own_art_fills_the_front_or_the_whole_wrap(size, front, back):
    Image.new("RGB", size, "#ff00ff").save("art.png")
    picture = cover(cover_art="art.png", **PLAIN)
    is_art = (picture == (255, 0, 255)).all(axis=2)[1:-1, 1:-1]
    shares = front_of(is_art).mean(), is_art[:, :800].mean()
    assert shares == pytest.approx((front, back), abs=0.01)


def test_own_art_takes_the_maze_s_place_in_a_layout():
    Image.new("RGB", (60, 60), "#ff00ff").save("art.png")
    front = front_of(cover(cover_art="art.png", cover_layout="card", title="Mine", **PLAIN))
    assert 0.2 < (front == (255, 0, 255)).all(axis=2).mean() < 0.6
    assert not (front == ROUTE).all(axis=2).any()


@pytest.mark.thorough
@pytest.mark.parametrize(
    "count, title, has_text",
    [(64, "Happy days", False), (90, "Happy days", True), (90, "Happy days " * 17, False)],
)
def test_spine_text_is_7_points_within_its_margins_or_absent(count, title, has_text):
    """The books have 82 and 115 pages."""
    picture = cover(title=title, cover_color="#000000", **PLAIN | {"count": count, "width": 5})
    trim = round(6.125 * 72 * SCALE)
    spine = picture[:, trim:-trim].min(axis=2) > 128
    assert spine.any() == has_text
    if has_text:
        across = np.flatnonzero(spine.any(axis=0)) / SCALE
        assert across[0] >= 4 and across[-1] <= spine.shape[1] / SCALE - 4
        assert np.ptp(across) >= 0.9 * 7  # from the top of an H to the foot of a p
