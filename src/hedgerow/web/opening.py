"""What the page is told of a file that it opens."""

from hedgerow.analysis import endpoints
from hedgerow.formats.image import badges, overlay
from hedgerow.generation import picture_ends
from hedgerow.generation.maze_data import MazeData
from hedgerow.generation.recipe_text import is_recipe
from hedgerow.generation.source import Source
from hedgerow.reading import arrays
from hedgerow.reading import files as reading
from hedgerow.reading.text.legend import LEGEND
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import said, tr
from hedgerow.support.messages import Message
from hedgerow.support.options import Values, parse_options, take
from hedgerow.web import queries
from hedgerow.web.queries import Query

_CLICKS = tuple(option for option in endpoints.OPTIONS if option.name != "endpoints")


def maze_in(body: bytes, query: Query) -> MazeData:
    legend = parse_options([LEGEND], query, Message("reading a file"))["legend"]
    text = body[:100_000].decode(errors="replace").strip()
    if is_recipe(text):
        return queries.maze_for({"recipe": body.decode(errors="replace").strip()})
    return reading.read(body, legend)


def opened(body: bytes, query: Query) -> Values:
    """What the page shows of a file. `start` and `finish` are pixels, or its badges' numbers."""
    clicks = parse_options(_CLICKS, picture_ends.with_numbers(take(query, _CLICKS)), "open")
    maze = maze_in(body, query)
    is_text = not body.startswith(arrays.MAGIC)
    reply: Values = {
        "notes": maze.notes,
        "hasItems": bool(maze.plan.items),
        "hasLegend": bool(maze.notes and maze.source and not maze.source.picture and is_text),
    }
    if (source := maze.source) and source.picture:
        reply["picture"] = {"link": overlay.as_link(source.picture), "corridor": source.corridor}
        if overlay.is_numbered(maze):
            reply["picture"]["badges"] = _badges_of(source)
        try:
            for end, place in clicks.items():
                if isinstance(place, tuple) and not source.is_traced:  # it might pass for a cell
                    clicks[end] = source.position_at(maze.plan, place, end)
            maze = maze.with_endpoints(**clicks)
            points, width = overlay.route_of(maze)
            reply["picture"] |= {"route": points.round(1).tolist(), "width": width}
            reply["status"] = maze.summary(*maze.solved())
        except picture_ends.UnclearEndsError:
            reply["status"] = tr("This picture does not make its start and finish clear")
        except MazeError as error:
            text = said(error.message)
            reply["status"] = text[:1].title() + text[1:]  # German nouns keep their capitals
    return reply | {"query": None if maze.is_traced else queries.query_for(maze)}


def _badges_of(source: Source) -> Values:
    assert source.picture
    return {
        "radius": badges.radius_on(source.picture),
        "reach": badges.REACH,
        "colours": {"fill": badges.FILL, "ink": badges.INK, "halo": badges.HALO},
        "pins": [
            {"place": place.tolist(), "heading": heading.round(3).tolist()}
            for place, heading in badges.laid_out(source)
        ],
    }
