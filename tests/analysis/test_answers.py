"""`check`: reading an answer, finding it in a reply, and judging it."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hedgerow

# Two ways lead from S to E: RRD, and DDRRU.
RING = hedgerow.from_passages(
    3, 3, [(0, 1), (1, 2), (2, 5), (0, 3), (3, 6), (6, 7), (7, 8), (8, 5), (3, 4)]
).with_endpoints(start=(0, 0), finish=(2, 1))


@pytest.mark.parametrize(
    "answer, verdict, fault",
    [
        ("RRD", 3, None),
        (" r, r, d.\n", 3, None),
        ('["Right", "east", "↓"]', 3, None),
        (["R", "R", "D"], 3, None),
        ("(0,0) -> (1, 0) -> (2,0) -> (2,1)", 3, None),
        ([(0, 0), (1, 0), (2, 0), (2, 1)], 3, None),
        ("(0,0) (0,1) (0,2) (1,2) <PATH_END>", 3, None),
        ([0, 1, 2, 5], 3, None),
        ("DDRRU", 2, None),
        ("RLRRD", 2, None),
        ("RR", 1, "ends at 2,0"),
        ("", 1, "ends at 0,0"),
        ("RRDD", 1, "ends at 2,2"),
        ("RDR", 0, "step 2, from 1,0 to 1,1, hits a wall"),
        ("RRRD", 0, "step 3.*leaves the maze"),
        ([(0, 0), (2, 0)], 0, "step 1.*jumps"),
        ([(1, 0), (2, 0), (2, 1)], 0, "begins at 1,0"),
        ("I think it is RRD", 0, "neither"),
        ("0,0 1", 0, "neither"),
        (None, 0, "neither"),
    ],
)
def test_an_answer_is_judged(answer, verdict, fault):
    check = RING.check(answer)
    assert (check.valid, check.solved, check.optimal) == tuple(verdict > n for n in range(3))
    assert re.search(fault, check.fault) if fault else check.fault is None


@given(st.text() | st.text("URDL 0129-,()<>\n²٣") | st.integers().map(lambda n: f"0,0 {n},{n}"))
def test_any_string_is_judged(text):
    check = RING.check(text)
    assert check.solved == (check.fault is None)


@pytest.mark.parametrize(
    "kind", [{"grid": "polar"}, {"weave": 1}, {"floors": 2}, {"wrap": "torus"}], ids=str
)
def test_positions_are_judged_on_any_grid(kind):
    maze = hedgerow.generate(6, seed=1, **kind)
    assert maze.check(maze.solve()).optimal and not maze.check(maze.solve()[::2]).valid
    assert "positions" in maze.check("R").fault


@pytest.mark.parametrize(
    "reply",
    [
        *("EES", "e e s", "R2 D1", "R2D", "2R 1D", "right x2, down", "2xR D", "R×2, D", "→→↓"),
        *("Right twice, then down once.", "two steps east and one step south", "R → R → D"),
        *("S -> R -> R -> D -> E", "<|right|><|right|><|down|>", "1. Right 2. Right 3. Down"),
        "x,y\r\n0,0\r\n1,0\r\n2,0\r\n2,1\r\n",
        "Row;Col\n0;0\n0;1\n0;2\n1;2",
        "0.000e+00 0.000e+00\n1.000e+00 0.000e+00\n2.000e+00 0.000e+00\n2.000e+00 1.000e+00",
        "DD hits a wall, so no.\n<answer>RRD</answer>",
        "I put it in <answer> tags.\n<ANSWER>\nR R D\n</ANSWER>\nI hope the answer is right.",
        "<answer>DDR</answer> Wait, that is short. <answer>RRD</answer>",
        "<answer>DDR</answer>\nNo. Final answer: RRD",
        "<think>Answer: DD</think><|right|><|right|><|down|>",
        "Answer: DD</think>\n\nRRD",
        "<answer>RRD",
        r"<answer>\boxed{RRD}</answer>",
        r"The final answer is $\boxed{\text{R, R, D}}$.",
        r"\[ \boxed{R \rightarrow R \rightarrow D} \]",
        r"\boxed{\rightarrow \rightarrow \downarrow}",
        "Going down is longer.\n\n**Answer:** RRD",
        "**Final Answer**: `RRD` (3 moves)",
        "Answer: RRD. This path goes right twice and then down.",
        "Answer: RRD\n\nExplanation: going down first is longer.",
        "## Answer\n\n```text\nRRD\n```\nIt goes right first.",
        '```json\n{"reasoning": "down is longer", "answer": "RRD"}\n```',
        "Here is the way:\n```\nR R D\n```\nThis does not hit any wall.",
        "Down is longer, so the shortest path is RRD.",
        "After some thought, take **RRD** and you are there.",
        "Follow these steps:\n\n1. Right\n2. Right\n3. Down\n\nThat reaches the finish.",
        "Steps:\n1. Start at S (0,0)\n2. **Move right** 2 steps to (2,0)\n3. Go down to reach E",
        "Steps:\n1. Right (2 steps)\n2. Down (this is the finish)",
        "The shortest path is **RRD**.\n\nLet me know if you have any follow-up questions!",
        "Answer: RRD (2 right, 1 down)",
        "Answer: RRD, which takes 3 moves.",
        "<answer>The shortest path is RRD.</answer>",
        "Final Answer: The final answer is RRD. I hope it is correct.",
        "Let me work out the answer:\n\nDown is longer.\n\nThe shortest path is **RRD**.",
        "<answer>RRD</answer>\nI put it between <answer> and </answer>. Its length is \\boxed{3}.",
        "Path (row, col):\n(0,0) (0,1) (0,2) (1,2)",
        "<|begin_of_box|>RRD<|end_of_box|><|eot_id|>",
        "<|channel|>analysis<|message|>Answer: DD<|end|><|channel|>final<|message|>RRD",
        "&lt;answer&gt;RRD&lt;/answer&gt;",
        "Two across and one below.\n#### RRD",
        "RRD<end_of_turn>",
        "If I go up or down it is longer, so <answer>RRD</answer>",
        "Answer: DD\n\nActually, that is too short. The correct path is RRD.",
        "Step 1: right\nStep 2: right\nStep 3: down",
        "Moves:\n- Right - into the corridor\n- Right\n- Down",
        "Plan:\n1. Right\n2. Right\n3. Down\n\n**RRD**",
        "My path:\n1. (0, 0)\n2. (1, 0)\n3. (2, 0)\n4. (2, 1)",
    ],
)
def test_the_final_answer_is_found(reply):
    assert RING.check(reply).optimal, RING.check(reply).fault


@pytest.mark.parametrize(
    "reply",
    [
        "Perhaps RRD. <answer>DD</answer>",
        "<answer>RRD</answer> No, wait. <answer>DD</answer>",
        "Answer: RRD\nHmm.\nFinal answer: I do not know",
        "Answer: RRD or DDRRU",
        "Answer:\nRRD\nor\nDD",
        "<think>The path is RRD",
        "<think>\nAnswer: RRD",
        "<think>RRD</think>",
        "First attempt:\n```\nRRD\n```\nThat hits a wall.",
        "The path is RRD. No, that is wrong.",
        "It could be **RRD** or **DD**.",
        "Let me try the path: RRD",
        "1. Right\n2. Right\n3. Down\n4. Jump over the wall",
        "1. Fly about\n2. Right\n3. Right\n4. Down",
        "not RRD",
        "NaN,0\n0,0\n1,0\n2,0\n2,1",
        "0,0\n1,0\n2,0\n2,1\nn/a,1",
        "The path is not **RRD**.",
        "One route that does not work is:\n\nRRD",
        "<answer>DD</answer> or <answer>RRD</answer>",
        "Option 1: DD\nOption 2: RRD",
        "<answer>RRD</answer>\n\nWait, that's wrong. There is no path.",
        "[THINK]Answer: RRD\nBut let me check",
        "If it is open, I write <answer>RRD</answer>. Let me start. From S, go",
        "Answer: RR (1 down)",
        "R99999999 D",
        "no path",
        "R2 2 D",
    ],
)
def test_the_reasoning_is_not_searched(reply):
    assert not RING.check(reply).solved


def test_a_move_may_be_a_cell_or_a_tile():
    assert [RING.check(one).unit for one in ("RRD", "RRRRDD", "?")] == ["cells", "tiles", None]
    assert RING.check("RRRRDD").optimal and not RING.check("RRRRDD", "cells").solved
    assert not RING.check("RRD", "Tiles").solved
    assert RING.check("RD", "tiles").fault == "step 2, from 2,1 to 2,2, hits a wall"
    assert RING.check("RRD", "tiles").path.tolist() == [[0, 0], [1, 0], [1, 1]]
    rows_and_columns = [(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (2, 5), (3, 5)]
    assert RING.check(rows_and_columns, rows_first=True).optimal
    assert not RING.check(rows_and_columns).solved
    with pytest.raises(hedgerow.MazeError, match="square cells"):
        hedgerow.generate(4, grid="hex").check("R", "tiles")


@pytest.mark.parametrize("answer, steps", [("RRDR", 3), ("RRRRDDR", 6), ("RRRRDDRR", 6)])
def test_stepping_out_of_the_exit_is_no_fault(answer, steps):
    assert RING.to_array()[3, 6] == 0
    check = RING.check(answer)
    assert check.optimal and check.steps == steps
    assert not RING.check(answer + "RR").solved and not RING.check(answer + "D").solved


@pytest.mark.parametrize(
    "answer, progress",
    [("", 0), ("R", 1 / 3), ("RD", 1 / 3), ("RR", 2 / 3), ("RRLL", 0), ("DD", 0), ("DDRRU", 1)],
)
def test_progress_is_the_share_of_the_way_that_is_saved(answer, progress):
    assert RING.check(answer, "cells").progress == pytest.approx(progress)


def test_progress_counts_what_was_fetched():
    maze = hedgerow.generate(12, keys=2, seed=1)
    walk = maze.solve()
    shares = [maze.check(walk[:count]).progress for count in range(1, len(walk) + 1)]
    assert shares == pytest.approx(np.linspace(0, 1, len(walk)))


@pytest.mark.parametrize(
    "reply",
    [
        *("no path", "<answer>No path.</answer>", r"\boxed{\text{NO\_PATH}}", "Answer: INFEASIBLE"),
        "I went right and down. Therefore, there is no valid path from S to E.",
        *('The answer is "no path".', "After every branch, there is no path from S to E."),
        "Answer: No path. E is sealed off on the left and right, so it cannot be reached.",
        "**No path.** The region with S is walled off from E.",
        "Both ways are closed.\n\n**The maze is unsolvable.**",
    ],
)
def test_no_path_is_right_only_where_there_is_none(reply):
    cut = RING.edited(close=[(2, 5), (8, 5)])
    assert cut.check(reply).optimal and cut.check(reply).progress == 1
    assert "but there is one" in RING.check(reply).fault
    for wrong in ("RR", "There is no path to the left", "Answer: no path or RRD", "No path?"):
        assert not cut.check(wrong).solved and cut.check(wrong).progress == 0


@pytest.mark.parametrize("piece", ["<answer>", "\\boxed{", "answer: ", "* ", "1. ", "a\n", "("])
def test_a_reply_that_repeats_itself_is_judged(piece):
    assert not RING.check(piece * 20_000 + "?").solved
