import numpy as np
import pypdf
import pypdfium2
import pytest

import hedgerow

SOLUTION = (0x1C, 0x7E, 0xD6)


def picture(path, index=0):
    return np.asarray(pypdfium2.PdfDocument(path)[index].render().to_pil())[..., :3].astype(int)


@pytest.mark.parametrize("sheet, panel", [("600x400pt", "300x400pt"), ("400x600pt", "400x300pt")])
def test_a_folded_card_is_the_puzzle_and_its_answer_back_to_back(sheet, panel):
    maze = hedgerow.generate(8, picture="🦕", seed=1)
    maze.save("card.pdf", fold=True, page=sheet, title="For Anna")
    maze.save("flat.pdf", solution=True, page=panel, title="For Anna")
    card = picture("card.pdf")
    if card.shape[1] > card.shape[0]:
        back, front = np.split(card, 2, axis=1)
    else:
        back, front = np.split(card, 2)
        back = np.rot90(back, 2)
    for index, side in enumerate((front, back)):
        assert (np.abs(side - picture("flat.pdf", index)).max(axis=2) > 100).mean() < 0.01
        assert (side == SOLUTION).all(axis=2).any() == (side is back)
    assert len(pypdf.PdfReader("card.pdf").pages) == 1 and hedgerow.load("card.pdf") == maze


@pytest.mark.parametrize(
    "options, points_wide",
    [({"width": 20, "height": 10}, 595), ({"text": "Anna"}, 841), ({"reveal": "♥"}, 841)],
)
def test_the_sheet_lies_as_its_maze_needs(options, points_wide):
    hedgerow.generate(seed=1, **options).save("card.pdf", fold=True)
    assert pypdf.PdfReader("card.pdf").pages[0].mediabox.width // 1 == points_wide
    assert hedgerow.load("card.pdf").start is not None


def test_worksheets_fold_into_a_card_each():
    made = hedgerow.make_book("s.pdf", layout="worksheet", text="Eva,Max", fold=True, seed=1)
    pages = pypdf.PdfReader("s.pdf").pages
    assert [page.mediabox.height // 1 for page in pages] == [841] * made["pages"] == [841] * 2
    back, front = np.array_split(picture("s.pdf")[..., 0], 2)
    assert (back < 200).mean() > 0.01 and (front < 200).mean() > 0.01


@pytest.mark.parametrize("number", range(7))
def test_each_a_page_is_half_of_the_one_before(number):
    hedgerow.generate(5, seed=1).save("maze.pdf", page=f"A{number}")
    box = pypdf.PdfReader("maze.pdf").pages[0].mediabox
    width, height = (float(length) / 72 * 0.0254 for length in (box.width, box.height))
    assert (width * height, height / width) == pytest.approx((0.5**number, 2**0.5), rel=0.01)
