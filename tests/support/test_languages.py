import ast
import pickle
import re

import polib
import pypdf
import pytest

import hedgerow
from hedgerow.support import languages
from hedgerow.support.fonts import typesetting
from hedgerow.support.messages import Message
from tools import messages

OTHERS = languages.NAMES[1:]


def test_the_languages():
    assert set(languages.NAMES) == {"en", "cs", "af", "ka", "de", "es", "fr"}


@pytest.mark.thorough
@pytest.mark.parametrize("language", OTHERS)
def test_no_entry_is_missing(language):
    entries = {entry.msgid: entry for entry in polib.pofile(languages.FOLDER / f"{language}.po")}
    for message in messages.collect():
        entry = entries[message[0]]
        assert entry.translated(), message
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert set(re.findall("{.*?}", text)) == set(re.findall("{.*?}", message[0])), text
            typesetting.require_settable(text, None, "title")


@pytest.mark.thorough
@pytest.mark.parametrize("language", OTHERS)
def test_nothing_is_printed_in_english(language):
    options = {"language": language, "count": 2, "trail": "1,2,3", "theme": "sea", "weave": 1}
    hedgerow.make_book("book.pdf", **options)
    hedgerow.make_book("sheets.pdf", layout="worksheet", **options)
    hedgerow.generate(5).save("one.pdf", language=language, solution=True)
    files = ("book.pdf", "sheets.pdf", "sheets-key.pdf", "one.pdf")
    text = " ".join(page.extract_text() for name in files for page in pypdf.PdfReader(name).pages)
    assert len(text) > 300
    english = set(re.findall(r"\b(?:[Mm]azes?|Answers|the|Date|Easy|Follow|Solution|play)\b", text))
    assert english <= ({"Date", "Solution"} if language == "fr" else set())  # French words too


def test_czech_has_three_forms():
    with languages.speaking("cs"):
        steps = [languages.tr_count("{count} step", "{count} steps", n) for n in (1, 3, 5, 1000)]
    assert steps == ["1 krok", "3 kroky", "5 kroků", "1\xa0000 kroků"]


def test_french_counts_zero_as_one():
    with languages.speaking("fr"):
        cells = [languages.tr_count("{count} cell", "{count} cells", n) for n in (0, 1, 2, 1000)]
    assert cells == ["0 case", "1 case", "2 cases", "1\xa0000 cases"]


def test_french_punctuation_has_no_break_spaces():
    with languages.speaking("fr"):
        texts = [text for forms in languages.messages().values() for text in forms]
    wrongly_spaced = re.compile(r" [:;?!»]|[^\xa0][:;?!»]( |$)|«[^\xa0]")
    assert not list(filter(wrongly_spaced.search, texts))


def test_a_refusal_is_translated_with_its_parts():
    with pytest.raises(hedgerow.MazeError) as caught:
        hedgerow.generate(loops=7)
    with languages.speaking("de"):
        german = languages.said(caught.value.message)
    assert "Zahl" in german and "7" in german and "must" not in german


def test_no_message_is_finished_english_before_it_is_shown():
    finished = [
        f"{path}:{one.lineno}"
        for path in messages.SOURCE.rglob("*.py")
        for one in messages.template_arguments(ast.parse(path.read_text()))
        if isinstance(one, ast.JoinedStr | ast.BinOp) or ".format(" in ast.unparse(one)
    ]
    assert not finished


def test_a_refusal_goes_to_another_process_without_its_grid():
    with pytest.raises(hedgerow.MazeError) as caught:
        hedgerow.generate(300, shape="heart", start=(999, 0))
    packed = pickle.dumps(caught.value)
    with languages.speaking("cs"):
        assert languages.said(pickle.loads(packed).message) == languages.said(caught.value.message)
    assert len(packed) < 9000 and pickle.loads(packed).option == "start"


def test_a_user_s_text_is_never_taken_for_a_template():
    with pytest.raises(hedgerow.MazeError, match=re.escape("not '{name} {@page}'")):
        hedgerow.generate(seed="{name} {@page}")


def test_a_message_groups_digits_as_its_language_does():
    """In German, 2,500 is two and a half."""
    expected = Message("a whole number from {least:,} to {most:,}", least=1, most=2500)
    assert languages.said(expected) == "a whole number from 1 to 2,500"
    with languages.speaking("de"):
        for message in (expected, Message("{inner}", inner=[expected])):
            assert languages.said(message) == "eine ganze Zahl von 1 bis 2\xa0500"
