"""The whole road from a data set to a score, with solvers that see only the prompt."""

import json
import re
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
from scipy.stats import binomtest

import hedgerow

LETTERS = {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}


def reply_to(prompt, walls="#"):
    """Follow the prompt's own words."""
    rows = prompt.split("```")[1].strip("\n").split("\n")
    tiles = {(y, x): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}
    graph = nx.grid_2d_graph(len(rows), len(rows[0]))
    graph.remove_nodes_from(place for place in tiles if tiles[place] in walls)
    start, finish = (next(place for place in tiles if tiles[place] == mark) for mark in "SE")
    if not nx.has_path(graph, start, finish):
        return "<answer>{}</answer>".format(re.search('the words "(.*?)"', prompt)[1])
    path = nx.shortest_path(graph, start, finish)
    moves = "".join(LETTERS[b[0] - a[0], b[1] - a[1]] for a, b in nx.utils.pairwise(path))
    stride = {"one": 1, "two": 2}[re.search(r"exactly (\w+) character", prompt)[1]]
    return f"Going left or up might do. I checked.\n<answer>{moves[::stride]}</answer>"


def made(**options):
    usual = {"count": 80, "split": "train:1,test:1", "seed": 1, "columns": "prompt,answer,text"}
    hedgerow.make_dataset("set", "6x6,9x7", min_solution=8, **usual | options)
    return pd.concat(pd.read_parquet(f"set/{name}") for name in ("train", "test"))


def scored(run, rows, replies, *flags):
    pairs = zip(rows.recipe, replies, strict=False)
    lines = (json.dumps({"recipe": recipe, "reply": reply}) + "\n" for recipe, reply in pairs)
    Path("replies.jsonl").write_text("".join(lines))
    return json.loads(run("score", "set", "replies.jsonl", "--json", *flags).stdout)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "options", [{"unsolvable": 0.25}, {"unit": "cells", "loops": 0.2}], ids=str
)
def test_a_reader_of_the_prompt_scores_everything(run, options):
    rows = made(**options)
    figures = scored(run, rows, map(reply_to, rows.prompt))
    assert (figures["all"]["accuracy"], figures["all"]["optimal"]) == (1, 1)
    assert list(figures["split"]) == ["train", "test"] and list(figures["size"]) == ["6x6", "9x7"]
    assert sum(group["mazes"] for group in figures["solution_length"].values()) == 80
    blind = scored(run, rows, (reply_to(prompt, walls="") for prompt in rows.prompt))
    assert blind["all"]["accuracy"] < 0.05
    assert len({row.prompt.replace(row.text, "") for row in rows.itertuples()}) == 1
    for row in rows.itertuples():
        maze, unit = hedgerow.from_recipe(row.recipe), options.get("unit", "tiles")
        assert maze.prompt(unit) == row.prompt and maze.check(row.answer, unit).optimal
        assert not maze.check(row.prompt).solved


@pytest.mark.thorough
def test_replies_are_held_to_the_prompt_s_unit(run):
    rows = made()
    in_cells = [answer[::2] for answer in rows.answer]
    figures = scored(run, rows, [*rows.answer[:10], *in_cells[10:25], *[None, "Hm"] * 3])
    assert figures["all"]["accuracy"] == pytest.approx(10 / 31)
    interval = binomtest(10, 31).proportion_ci(method="wilson")
    assert figures["all"]["interval"] == pytest.approx([interval.low, interval.high])
    counts = [figures[name] for name in ("in_another_unit", "unreadable", "unanswered")]
    assert counts == [15, 6, 9]
    assert (
        "ask for tiles" in run("score", "set", "replies.jsonl", "--unit", "cells", status=2).stderr
    )


@pytest.mark.thorough
def test_a_file_as_people_save_it(run):
    first, second = made().head(2).to_dict("records")
    records = [
        {"Prompt": first["prompt"], "answer": first["answer"], "Response": "U U U U U U U U"},
        {"recipe": first["recipe"], "reply": first["answer"]},
        {"recipe": second["recipe"], "output": second["answer"]},
    ]
    Path("sloppy.jsonl").write_bytes("\r\n\r\n".join(map(json.dumps, records)).encode("utf-8-sig"))
    table = run("score", "set", "sloppy.jsonl").stdout
    assert re.search(r"All +2 +75.0% +\d", table)
    assert run("score", "set", "-", input=json.dumps(records, indent=1)).stdout == table
    for record, message in (
        ({"recipe": first["recipe"], "answer": first["answer"]}, 'line 1 .* no "reply"'),
        ({"recipe": "4x4_prim_seed-1", "reply": "R"}, "line 1 .* not in set"),
    ):
        assert re.search(
            message, run("score", "set", "-", input=json.dumps(record), status=2).stderr
        )


def test_a_list_is_several_replies_unless_it_is_a_list_of_steps(run):
    rows = made(count=4)
    first, second = rows.answer[:2]
    figures = scored(run, rows, [[first, first, "no path", None], list(second)])
    assert (figures["replies"], figures["all"]["accuracy"]) == (5, 0.75)
    assert json.loads(run("score", "set/train", "replies.jsonl", "--json").stdout) == figures


def test_a_set_is_not_written_under_the_name_of_another_format():
    with pytest.raises(hedgerow.MazeError, match="folder of Parquet"):
        hedgerow.make_dataset("mazes.jsonl", 5, count=5)
