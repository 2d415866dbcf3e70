"""Quizzes, solved as a pupil would: from the text in the picture and where it stands."""

import io
import json
import re
import urllib.error
import urllib.request
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import oracles
import pypdf
import pytest

import hedgerow
from hedgerow.drawing.teaching.quiz import QUIZ

SVG = "{http://www.w3.org/2000/svg}"
CELL, WALL, MARGIN = 200, 4, 0.45
CAPITALS = {"France": "Paris", "Hungary": "Budapest", "Scotland": "Edinburgh", "Peru": "Lima"}
LONG = "".join(
    f"What is the capital of {land}?,{city},Not {city},Never {city}\n"
    for land, city in CAPITALS.items()
).encode()


def worked_out(text):
    one, sign, other = re.fullmatch(r"(\d+)(\D)(\d+)", text).groups()
    one, other = int(one), int(other)
    return f"{ {'+': one + other, '−': one - other, '×': one * other, '÷': one / other}[sign]:g}"


def texts(root, name):
    """Each text of a layer, and about its middle in cells."""
    for group in root.iterfind(f"{SVG}g[@id='{name}']"):
        for text in group.iter(f"{SVG}text"):
            x, y, size = (float(text.get(one)) for one in ("x", "y", "font-size"))
            middle = np.array((x + 0.33 * size * len(text.text), y - size / 3))
            yield text.text, (middle - WALL / 2) / CELL - MARGIN


def read_off(maze, quiz, **look):
    """The picture, and for each fork its question and the answer on the way to each neighbour."""
    svg = maze.render("svg", quiz=quiz, cell_size=CELL, wall_width=WALL, **look)
    root, ways = ElementTree.fromstring(svg), oracles.ways(maze)
    centres = {place: np.array(oracles.centre(maze, place)) for place in ways}
    depths = oracles.distances(ways, tuple(maze.start))
    doors = [(a, b) for a in ways for b in ways[a] if depths[b] > depths[a]]
    questions, answers = {}, {}
    for text, at in texts(root, "quiz.questions"):
        place = min(centres, key=lambda one: np.hypot(*(centres[one] - at)))
        questions[place] = questions.get(place, "") + text
    for text, at in texts(root, "quiz.answers"):
        a, b = min(doors, key=lambda two: np.hypot(*((centres[two[0]] + centres[two[1]]) / 2 - at)))
        answers.setdefault(a, {})[b] = text
    return root, questions, answers


def walk(maze, right_at, answers):
    ways, path = oracles.ways(maze), [tuple(maze.start)]
    while path[-1] != tuple(maze.finish):
        onward = ways[path[-1]] - set(path)
        if len(onward) > 1:
            assert answers[path[-1]].keys() == onward
            onward = [to for to, text in answers[path[-1]].items() if text == right_at(path[-1])]
        (step,) = onward
        path.append(step)
    return path


def quiz_maze(seed, **kind):
    return hedgerow.generate(6, algorithm="kruskal", seed=seed, **kind).with_endpoints()


@pytest.mark.parametrize("grid", ["square", "hex", "triangle"])
@pytest.mark.parametrize("quiz", ["times:7", "divide:6", "add:20", "subtract:100"])
def test_right_answers_lead_to_the_finish(quiz, grid):
    for seed in range(3):
        maze = quiz_maze(seed, grid=grid)
        _, questions, answers = read_off(maze, quiz)
        right = {place: worked_out(text) for place, text in questions.items()}
        path = walk(maze, right.get, answers)
        assert path == list(map(tuple, maze.solve().tolist()))
        forks = {one for one, to in oracles.ways(maze).items() if len(to) + (one == path[0]) > 2}
        assert questions.keys() == answers.keys() == forks - {path[-1]}
        for place, offered in answers.items():  # off the route too
            assert right[place] in offered.values() and len({*offered.values()}) == len(offered)
        met = [questions[one] for one in path if one in questions][:12]
        assert len(set(met)) == len(met)


def test_long_questions_are_listed():
    letters = set()
    for seed in range(4):
        maze = quiz_maze(seed)
        root, numbers, answers = read_off(maze, LONG)

        def listed(name, root=root):
            return " ".join(text for text, _ in texts(root, f"questions.{name}-text"))

        right = {}
        for place, number in numbers.items():
            city = CAPITALS[listed(number).split()[-1].rstrip("?")]
            (right[place],) = (one for one in "ABC" if listed(number + one) == city)
        assert walk(maze, right.get, answers) == list(map(tuple, maze.solve().tolist()))
        letters |= set(right.values())
        assert list(numbers) == sorted(numbers, key=lambda place: place[::-1])
        assert list(dict.fromkeys(map(int, numbers.values()))) == [
            *range(1, len({*numbers.values()}) + 1)
        ]
    assert letters >= {"A", "B"}


def test_the_solution_marks_the_right_answers():
    maze = quiz_maze(1)
    root, questions, _ = read_off(maze, "add:100", solution=True)
    on_it = [questions[one] for one in map(tuple, maze.solve().tolist()) if one in questions]
    assert sorted(text for text, _ in texts(root, "quiz.right")) == sorted(map(worked_out, on_it))


@pytest.mark.parametrize(
    "name",
    ["times:1", "Times: 12", " MULTIPLY 2, 5,10 ", "divide=1", "add:5", "plus:1000", "subtract:20"],
)
def test_our_own_questions(name):
    questions = QUIZ.parse(name).questions
    assert len(questions) >= 10
    for text, right, wrong in questions:
        assert right == worked_out(text) and right not in wrong and len(set(wrong)) >= 7
        assert min(map(int, wrong)) > 0
        if re.search("[+−]", text):
            assert max(map(int, [right, *re.findall(r"\d+", text)])) <= int(name.split(":")[1])


def test_wrong_answers_are_children_s_mistakes():
    sevens = {one.text: one.wrong for one in QUIZ.parse("times:7").questions}
    assert sevens["8×7"][:2] == ("63", "49")
    assert "9" in sevens["2×7"][:3]  # added
    checked = 0
    for name in ("add:100", "subtract:100"):
        for text, right, wrong in QUIZ.parse(name).questions:
            (a, b), (c, d) = (divmod(int(one), 10) for one in re.findall(r"\d+", text))
            if "+" in text and b + d > 10 and int(right) < 100:
                checked += 1
                assert int(wrong[0]) == int(right) - 10
            elif "−" in text and b < d and a < 10:
                mistake = 10 * (a - c) + d - b  # the smaller digit from the larger
                assert mistake == int(right) or int(wrong[0]) == mistake
    assert checked > 20


@pytest.mark.parametrize(
    "maze, format, look, message",
    [
        ({}, "svg", {"quiz": "tims:7"}, "must be times:7"),
        ({}, "svg", {"quiz": "times:0"}, "must be times:7"),
        ({}, "svg", {"quiz": "add:10,20"}, "must be times:7"),
        ({}, "svg", {"quiz": "lost.csv"}, "cannot read lost.csv"),
        ({}, "svg", {"quiz": "日本,a,b".encode()}, "the font has no"),
        ({}, "png", {"cell_size": 20}, "too small to read.*at least"),
        ({}, "gif", {}, "not an option"),
        ({"loops": 0.5}, "svg", {}, "does not go with loops"),
        ({"height": 1}, "svg", {}, "no fork"),
        ({"width": 60}, "svg", {}, "cells for a quiz"),
    ],
)
def test_refusals(maze, format, look, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.generate(**{"width": 6, "seed": 1} | maze).render(
            format, **{"quiz": "times:7"} | look
        )


def test_small_type_is_refused_with_a_width_that_would_do():
    with pytest.raises(hedgerow.MazeError, match="too small to read") as refusal:
        hedgerow.generate(20, seed=1).render("pdf", quiz="times:7")
    width = int(re.search(r"up to (\d+) cells", str(refusal.value))[1])
    assert hedgerow.generate(width, seed=1).render("pdf", quiz="times:7")


def sizes_and_texts(page):
    found = []
    page.extract_text(visitor_text=lambda text, _, __, ___, size: found.append((size, text)))
    return [(size, text) for size, text in found if text.strip()]


@pytest.mark.thorough
@pytest.mark.parametrize("format", ["pdf", "png"])
def test_the_command_picks_a_good_size(run, format):
    run("generate", "--quiz", "times:7", "--seed", 5, "-o", f"a.{format}")
    maze = hedgerow.load(f"a.{format}")
    _, questions, _ = read_off(maze, "times:7")
    assert len(questions.keys() & set(map(tuple, maze.solve().tolist()))) >= 7
    page = pypdf.PdfReader(io.BytesIO(maze.render("pdf", quiz="times:7"))).pages[0]
    assert min(sizes_and_texts(page))[0] >= 10.5


def test_each_pupil_has_another_sheet_and_the_key_has_its_answers():
    made = hedgerow.make_book("a.pdf", layout="worksheet", count=4, quiz="times:7", seed=1)
    assert len({page.extract_text() for page in pypdf.PdfReader("a.pdf").pages}) == 4
    key = pypdf.PdfReader("a-key.pdf").pages[0]
    assert min(sizes_and_texts(key))[0] >= 7
    for puzzle, shown in zip(made["puzzles"], key.extract_text().split("Maze ")[1:], strict=True):
        maze = hedgerow.from_recipe(puzzle["recipe"])
        _, questions, _ = read_off(maze, "times:7")
        right = [
            worked_out(questions[one])
            for one in map(tuple, maze.solve().tolist())
            if one in questions
        ]
        assert len(right) >= 7 and puzzle["answers"] == right
        assert set(right) <= set(shown.split())


def test_a_book_s_pictures_keep_their_list_of_questions():
    hedgerow.make_book("out", format="svg", count=1, quiz=LONG, seed=1)
    for kind in ("puzzle", "solution"):
        assert "capital of" in Path(f"out/{kind}-001.svg").read_text(encoding="utf-8")


def test_a_book_s_file_reaches_only_its_own_folder():
    Path("book").mkdir()
    for place in ("q.csv", "book/q.csv"):
        Path(place).write_bytes(LONG)
    text = "count = 1\nquiz = 'times:7'\n[[sections]]\n"
    text += "[[sections]]\nquiz = '{}'\n[[sections]]\ntrail = 'AB'"
    Path("book/b.toml").write_text(text.format("q.csv"))
    first, second, third = hedgerow.make_book("b.pdf", source="book/b.toml", seed=1)["puzzles"]
    assert first["answers"][0].isdigit() and second["answers"][0][-1] in "ABC"
    assert "answers" not in third
    Path("book/b.toml").write_text(text.format("../q.csv"))
    with pytest.raises(hedgerow.MazeError, match="outside the book's folder"):
        hedgerow.make_book("b.pdf", source="book/b.toml")


def test_the_server_takes_a_name_or_an_upload_and_never_a_path(address):
    def asked(path, body=None):
        with urllib.request.urlopen(f"{address.rstrip('/')}/api/{path}", body) as reply:
            return json.load(reply)

    scene = "scene?width=6&algorithm=kruskal&seed=1&quiz="
    assert "quiz" in {layer["role"] for layer in asked(scene + "times:7")["layers"]}
    assert "capital of" in asked(scene + asked("upload", LONG)["token"])["questions"][0]
    Path("q.csv").write_bytes(LONG)
    with pytest.raises(urllib.error.HTTPError) as refusal:
        asked(scene + urllib.request.quote(str(Path("q.csv").resolve())))
    with refusal.value as reply:
        assert b"must be an uploaded file" in reply.read()
