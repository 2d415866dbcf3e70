"""Draws a quiz: a plate with the question at each fork, and from it an arrow for each answer."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hedgerow.drawing import glyphs, parts, style
from hedgerow.drawing.clearance import Clearance
from hedgerow.drawing.corridors import Walled
from hedgerow.drawing.layered_drawing import Drawing, Layer
from hedgerow.drawing.paths import Paths
from hedgerow.drawing.teaching import forks, forms
from hedgerow.drawing.teaching.forks import Asked, Fork
from hedgerow.drawing.teaching.forms import Form
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Floats
from hedgerow.support.fonts import typesetting
from hedgerow.support.fonts.typesetting import CAP_HEIGHT
from hedgerow.support.languages import tr
from hedgerow.support.options import Values

# In ems:
_OUTLINE, _SHAFT, _HALF_HEAD = 0.075, 0.24, 0.52
_PLATE_CORNER, _ANSWER_CORNER = 0.2, 0.62
_HEAD_HIDDEN = 0.12  # under its answer, so that a round corner leaves no gap

_SHRINKING, _MOST_SHRINKINGS = 0.96, 40
_ROUND_A_BOX = np.array(
    [(x, y) for x in np.linspace(-1, 1, 9) for y in np.linspace(-1, 1, 5) if 1 in (abs(x), abs(y))]
)

_Line = tuple[str, float, float, float]  # its text, middle, baseline and size


class _Post(NamedTuple):
    """Where a fork's signs stand, in cells."""

    size: float  # of the type
    centre: Floats
    ways: Floats  # the direction of each branch
    answers: Floats  # the middle of each answer
    tips: Floats  # of each arrow

    def boxes(self, form: Form) -> tuple[Floats, Floats]:
        """The middles and half sizes of boxes that cover the signs."""
        heads = self.tips - self.ways * self.size * forms.HEAD / 2
        count = len(self.ways)
        halves = [form.half_question, *[form.half_answer] * count, *[[forms.HEAD / 2] * 2] * count]
        return np.vstack((self.centre, self.answers, heads)), self.size * np.array(halves)


def layers(plan: Plan, look: Values, corridors: Walled) -> list[Layer]:
    laid, form = forks.lay(plan, look["quiz"]), forms.form_of(look["quiz"], look["font"])
    if not laid:
        return []
    posts = _placed(plan, laid, form, corridors, form.type_size(style.is_inset(plan.grid, look)))
    ink, paper, font = look["wall_color"], style.paper_of(look), look["font"]
    numbers, line = forks.numbered(laid), _OUTLINE * min(post.size for post in posts)
    plates, arrows = [], []
    questions: list[_Line] = []
    tags: dict[bool, list[Paths]] = {False: [], True: []}  # by whether they show the solution
    answers: dict[bool, list[_Line]] = {False: [], True: []}
    for fork, post in zip(laid, posts, strict=True):
        plates.append(_rounded(post.centre, form.half_question, _PLATE_CORNER, post.size))
        questions += _question(_on_plate(fork.asked, numbers, form, look), post, font)
        for place in np.argsort(fork.sides).tolist():
            is_shown = look["solution"] and fork.is_on_the_route and place == fork.asked.right
            (x, y), size = post.answers[place], post.size
            text = forks.letter(place) if form.is_lettered else fork.asked.answers[place]
            arrows.append(_arrow(post, place))
            tags[is_shown].append(
                _rounded(post.answers[place], form.half_answer, _ANSWER_CORNER, size)
            )
            answers[is_shown].append((text, x, y + CAP_HEIGHT * size / 2, size))
    found = [
        Layer("quiz.arrows", Paths.together(arrows), ink, filled=True, rule="nonzero"),
        Layer("quiz.plates", Paths.together(plates), ink, filled=True),
        glyphs.lettered("quiz.questions", paper, questions, font, bold=True),
    ]
    for is_shown, name, ground, colour in (
        (False, "answers", paper, ink),
        (True, "right", look["solution_color"], paper),
    ):
        if tags[is_shown]:
            shapes = Paths.together(tags[is_shown])
            found.append(Layer(f"quiz.{name}-ground", shapes, ground, filled=True))
            found.append(Layer(f"quiz.{name}-outline", shapes, ink, line))
            found.append(glyphs.lettered(f"quiz.{name}", colour, answers[is_shown], font))
    return found


def right_answers(plan: Plan, look: Values) -> dict[int, str]:
    """What a small key writes at each fork of the route, such as 56; or 3B, for a list's."""
    laid, form = forks.lay(plan, look["quiz"]), forms.form_of(look["quiz"], look["font"])
    numbers = forks.numbered(laid)

    def answer(asked: Asked) -> str:
        if form.is_lettered:
            return f"{numbers[asked]}{forks.letter(asked.right)}"
        return asked.answers[asked.right]

    return {fork.cell: answer(fork.asked) for fork in laid if fork.is_on_the_route}


def smallest_type(drawing: Drawing) -> float:
    """The size in cells of a quiz's smallest type. Cramped forks have smaller type than usual."""
    sizes = (text.size for one in drawing.layers if one.role == "quiz" for text in one.texts)
    return min(sizes, default=np.inf)


def _on_plate(asked: Asked, numbers: dict[Asked, int], form: Form, look: Values) -> list[str]:
    if form.is_numbered:
        return [str(numbers[asked])]
    lines = forms.in_two_lines(asked.text, look["font"]) if form.has_two_lines else [asked.text]
    if look["quiz"].is_arithmetic:  # schools in some countries write · and :
        return [line.replace("×", tr("×")).replace("÷", tr("÷")) for line in lines]
    return lines


def _question(lines: list[str], post: _Post, font: bytes | None) -> Iterator[_Line]:
    widths = [typesetting.set_line(line, font, True).width for line in lines]
    for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
        right = (max(widths) - width) / 2 if forms.is_a_column_sum(lines) else 0
        down = (row - (len(lines) - 1) / 2) * forms.LINE + CAP_HEIGHT / 2
        yield line, post.centre[0] + right * post.size, post.centre[1] + down * post.size, post.size


def _rounded(centre: Floats, half: tuple[float, float], corner: float, size: float) -> Paths:
    ring = np.array([(0, -1), (1, -1), (1, 1), (-1, 1), (-1, -1), (0, -1)]) * half
    return Paths.line(ring).rounded(corner).placed(size, *centre)


def _arrow(post: _Post, place: int) -> Paths:
    """An arrow from the middle of the plate, under an answer, and on into the branch."""
    way, tip = post.ways[place], post.tips[place]
    length, neck = np.hypot(*(tip - post.centre)) / post.size, forms.HEAD + _HEAD_HIDDEN
    half = np.array([(0, 0), (neck, _HALF_HEAD), (neck, _SHAFT / 2), (length, _SHAFT / 2)])
    corners = np.vstack((half, half[::-1] * (1, -1)))
    return Paths.line(tip + post.size * corners @ np.array([-way, (-way[1], way[0])]))


def _placed(
    plan: Plan, laid: list[Fork], form: Form, corridors: Walled, size: float
) -> list[_Post]:
    """The forks' posts, each shrunk until it touches neither a wall nor another sign."""
    clearance = Clearance(plan, corridors)
    cells = np.array([fork.cell for fork in laid])
    enough = size * float(np.hypot(*form.half_question))
    centres = clearance.roomiest_near(corridors.places(cells), enough)[0]
    doorways = [
        parts.middles(plan.grid, np.full(len(fork.sides), fork.cell), np.array(fork.sides))
        for fork in laid
    ]
    posts = [_post(*where, form, size) for where in zip(centres, doorways, strict=True)]
    for _ in range(_MOST_SHRINKINGS):
        if not (cramped := _cramped(posts, form, clearance)):
            break
        for one in cramped:
            posts[one] = _post(centres[one], doorways[one], form, _SHRINKING * posts[one].size)
    return posts


def _post(centre: Floats, doorways: Floats, form: Form, size: float) -> _Post:
    """A post whose answers stand as near their doorways as their arrows' heads allow."""
    distances = np.hypot(*(doorways - centre).T)
    ways = (doorways - centre) / distances[:, None]
    apart = np.add(form.half_question, form.half_answer) / np.abs(ways).clip(1e-9)
    beside = size * (apart.min(axis=1) + forms.STEM)
    reach = np.maximum(beside, distances - size * forms.HEAD)
    beyond = size * (np.abs(ways) @ np.subtract(form.half_answer, _ANSWER_CORNER) + _ANSWER_CORNER)
    tips = centre + ways * (reach + beyond + size * forms.HEAD)[:, None]
    return _Post(size, centre, ways, centre + ways * reach[:, None], tips)


def _cramped(posts: list[_Post], form: Form, clearance: Clearance) -> set[int]:
    """The posts that touch a wall or another post, or whose own answers touch each other."""
    from scipy.spatial import KDTree

    boxes = [post.boxes(form) for post in posts]
    middles, halves = map(np.vstack, zip(*boxes, strict=True))
    owners = np.repeat(np.arange(len(posts)), [len(one) for one, _ in boxes])
    is_answer = np.concatenate(
        [np.repeat([False, True, False], [1, len(one.ways), len(one.ways)]) for one in posts]
    )
    on_a_wall = clearance.at(middles[:, None] + halves[:, None] * _ROUND_A_BOX).min(axis=1) < 0
    one, other = KDTree(middles).query_pairs(2 * halves.max(), np.inf, output_type="ndarray").T
    overlap = (np.abs(middles[one] - middles[other]) < halves[one] + halves[other]).all(axis=1)
    overlap &= (owners[one] != owners[other]) | (is_answer[one] & is_answer[other])
    return {
        *owners[on_a_wall].tolist(),
        *owners[one[overlap]].tolist(),
        *owners[other[overlap]].tolist(),
    }
