import re
from pathlib import Path

import pytest

import hedgerow
from hedgerow.generation import recipe


def refusal_of(toml):
    Path("b.toml").write_text(toml)
    with pytest.raises(hedgerow.MazeError) as caught:
        hedgerow.make_book(source="b.toml", seed=1)
    return caught.value


@pytest.mark.parametrize("key, item", [("recipes", "a recipe"), ("captions", "text of")])
def test_an_empty_list_is_refused_as_such(key, item):
    error = refusal_of(f"{key} = []")
    assert error.option == key
    assert str(error).startswith(f"b.toml, key {key}: {key} must be {item}")
    assert str(error).endswith("not []")


def test_a_mistake_in_a_section_names_its_key_once():
    error = refusal_of("[[sections]]\ncount = 1\n[[sections]]\ncuont = 1")
    assert str(error).startswith("b.toml: section 2, key cuont: 'cuont' is not an option")
    assert str(error).endswith("did you mean count?")


def test_the_places_and_levels_in_a_refusal_can_be_translated():
    """Capitals stand for a translation. The values that are typed stay as they are."""
    error = refusal_of("page = 'a5'\n[[sections]]\ntext = 'Jo'\nlevel = 'expert'")

    def in_capitals(template):
        for word in ("section ", "key ", "expert", "medium", "hard"):
            template = template.replace(word, word.upper())
        return template

    text = "".join(map(str, error.message.parts(in_capitals)))
    assert re.match("SECTION 1, KEY level: 'Jo' cannot be made EXPERT .* is (MEDIUM|HARD);", text)


@pytest.mark.parametrize(
    "options", [{"grid": "hex", "weave": 1}, {"grid": "square", "algorithm": "eller"}]
)
def test_a_clash_is_not_tried_again_at_other_widths(options, monkeypatch):
    tried, resolve = [], recipe.resolve_once

    def counted(given, *others):
        tried.append(given)
        return resolve(given, *others)

    monkeypatch.setattr(recipe, "resolve_once", counted)
    with pytest.raises(hedgerow.MazeError, match="does not go with"):
        hedgerow.make_book("b.pdf", count=1, shape="heart", seed=1, **options)
    assert len(tried) == 1


def test_an_algorithm_that_suits_no_figure_is_refused_whatever_the_seed():
    for seed in range(4):
        with pytest.raises(hedgerow.MazeError, match="it works with these"):
            hedgerow.make_book("b.pdf", reveal="L", algorithm="prim,eller", seed=seed)


@pytest.mark.thorough
@pytest.mark.parametrize("algorithm", ["eller", "eller,prim"])
@pytest.mark.parametrize(
    "name, value",
    [("text", "Al"), ("reveal", "L"), ("shape", "🦕"), ("names", b"Al"), ("theme", "sea")],
)
def test_a_clash_names_the_options_that_were_given(name, value, algorithm):
    with pytest.raises(hedgerow.MazeError) as caught:
        hedgerow.make_book("b.pdf", count=1, seed=1, algorithm=algorithm, **{name: value})
    named = re.match(r"(\w+)\S* does not go with (\w+)", str(caught.value))
    assert set(named.groups()) == {name, "algorithm"}


def test_hidden_words_that_are_too_long_get_advice_that_needs_no_width():
    error = refusal_of("reveal = 'SUPERCALIFRAGILISTICEXPIALI'")
    assert error.option == "reveal" and "shorten it" in str(error) and "width" not in str(error)
    assert "page=A3 with" in str(refusal_of("reveal = 'Annabel'\npage = 'A5'"))
    hedgerow.make_book("b.pdf", reveal="Annabel", page="A3", seed=1)


def test_a_width_that_is_too_small_for_hidden_words_is_bettered():
    width = re.search(r"width of (\d+)", str(refusal_of("reveal = 'HI'\nwidth = 9")))[1]
    hedgerow.make_book("b.pdf", reveal="HI", width=width, seed=1)
