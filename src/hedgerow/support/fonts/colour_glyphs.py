"""A colour font's glyph as SVG. HarfBuzz walks the glyph's COLRv1 paints, and this writes them.

It knows the paints that Noto Color Emoji uses, which are not all that the format allows.
"""

from typing import Any, NamedTuple

import uharfbuzz
from fontTools.misc.arrayTools import unionRect
from fontTools.misc.transform import Transform
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen

Box = tuple[float, float, float, float]  # left, top, right, bottom

_Y_DOWN = Transform().scale(1, -1)
_OPAQUE = 255


class Artwork(NamedTuple):
    elements: str  # in the font's units, with y down
    box: Box  # round all that is painted


def artwork(font: Any, glyph: int) -> Artwork:
    painter, calls = _Painter(font), uharfbuzz.PaintFuncs()
    calls.set_push_transform_func(painter.push_transform)
    calls.set_pop_transform_func(painter.pop_transform)
    calls.set_push_clip_glyph_func(painter.push_outline)
    calls.set_push_clip_rectangle_func(painter.push_frame)
    calls.set_pop_clip_func(painter.pop_clip)
    calls.set_push_group_func(painter.push_group)
    calls.set_pop_group_func(painter.pop_group)
    calls.set_color_func(painter.solid)
    calls.set_linear_gradient_func(painter.linear_gradient)
    calls.set_radial_gradient_func(painter.radial_gradient)
    font.paint_glyph(glyph, calls)
    assert painter.box, "the glyph is blank"
    return Artwork("".join(painter.definitions + painter.groups[0]), painter.box)


class _Painter:
    """HarfBuzz's callbacks. The last argument of each is a state that is not needed here."""

    def __init__(self, font: Any) -> None:
        self.font = font
        self.transforms = [_Y_DOWN]
        self.outlines: list[str] = []  # a paint fills the last
        self.groups: list[list[str]] = [[]]
        self.definitions: list[str] = []
        self.box: Box | None = None

    def push_transform(self, *matrix_and_state: Any) -> None:
        self.transforms.append(self.transforms[-1].transform(matrix_and_state[:-1]))

    def pop_transform(self, _: None) -> None:
        self.transforms.pop()

    def push_outline(self, glyph: int, _: None) -> None:
        path, bounds = SVGPathPen(None, ntos="{:g}".format), BoundsPen(None)
        for pen in (path, bounds):
            self.font.draw_glyph_with_pen(glyph, TransformPen(pen, self.transforms[-1]))
        self.outlines.append(path.getCommands() or "M0 0")
        if bounds.bounds:
            self.box = unionRect(self.box or bounds.bounds, bounds.bounds)

    def push_frame(self, x0: float, y0: float, x1: float, y1: float, _: None) -> None:
        corners = self.transforms[-1].transformPoints([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
        self.outlines.append("M" + " ".join(f"{x:g} {y:g}" for x, y in corners) + "Z")

    def pop_clip(self, _: None) -> None:
        self.outlines.pop()

    def push_group(self, _: None) -> None:
        self.groups.append([])

    def pop_group(self, mode: Any, _: None) -> None:
        elements, backdrop = "".join(self.groups.pop()), self.groups[-1]
        if mode == uharfbuzz.PaintCompositeMode.SRC_IN:
            name = f"d{len(self.definitions)}"
            self.definitions.append(
                f'<mask id="{name}" mask-type="alpha">{"".join(backdrop)}</mask>'
            )
            backdrop[:] = [f'<g mask="url(#{name})">{elements}</g>']
        elif mode == uharfbuzz.PaintCompositeMode.SOFT_LIGHT:  # the folds of a flag
            backdrop.append(f'<g style="mix-blend-mode:soft-light">{elements}</g>')
        else:
            backdrop.append(f'<g style="isolation:isolate">{elements}</g>')

    def solid(self, colour: Any, _is_foreground: bool, _: None) -> None:
        self._fill(_hex(colour), colour.alpha / _OPAQUE)

    def linear_gradient(self, line: Any, *points_and_state: Any) -> None:
        x0, y0, x1, y1, x2, y2 = points_and_state[:-1]
        # Its bands run parallel to point 0 → point 2, and SVG's run square to the gradient.
        across = complex(y2 - y0, x0 - x2)
        along = complex(x1 - x0, y1 - y0)
        if across:
            along = across * (along / across).real
        self._gradient("linear", line, x1=x0, y1=y0, x2=x0 + along.real, y2=y0 + along.imag)

    def radial_gradient(self, line: Any, *circles_and_state: Any) -> None:
        x0, y0, r0, x1, y1, r1 = circles_and_state[:-1]
        self._gradient("radial", line, fx=x0, fy=y0, fr=r0, cx=x1, cy=y1, r=r1)

    def _gradient(self, kind: str, line: Any, **geometry: float) -> None:
        name = f"d{len(self.definitions)}"
        place = " ".join(f'{key}="{value:g}"' for key, value in geometry.items())
        matrix = " ".join(f"{number:g}" for number in self.transforms[-1])
        stops = "".join(
            f'<stop offset="{stop.offset:g}" stop-color="{_hex(stop.color)}"'
            f' stop-opacity="{stop.color.alpha / _OPAQUE:g}"/>'
            for stop in sorted(line.color_stops, key=lambda stop: stop.offset)
        )
        self.definitions.append(
            f'<{kind}Gradient id="{name}" gradientUnits="userSpaceOnUse" {place}'
            f' gradientTransform="matrix({matrix})">{stops}</{kind}Gradient>'
        )
        self._fill(f"url(#{name})")

    def _fill(self, paint: str, opacity: float = 1) -> None:
        path = f'<path d="{self.outlines[-1]}" fill="{paint}" fill-opacity="{opacity:g}"/>'
        self.groups[-1].append(path)


def _hex(colour: Any) -> str:
    return f"#{colour.red:02x}{colour.green:02x}{colour.blue:02x}"
