"""What the page is told of a file that it opens."""

from hedgerow.analysis import endpoints
from hedgerow.formats.image import overlay
from hedgerow.generation.maze_data import MazeData, UnclearEndsError
from hedgerow.generation.recipe_text import is_recipe
from hedgerow.reading import files as reading
from hedgerow.reading.text.legend import LEGEND
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import said, tr
from hedgerow.support.messages import Message
from hedgerow.support.options import Values, parse_options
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
    """What the page shows of a file. The query's `start` and `finish` are pixels."""
    clicks = {
        option.name: option.parse(query.pop(option.name))
        for option in _CLICKS
        if option.name in query
    }
    maze = maze_in(body, query)
    reply: Values = {
        "notes": maze.notes,
        "hasLegend": bool(maze.notes and maze.source and not maze.source.picture),
    }
    if (source := maze.source) and source.picture:
        reply["picture"] = {"link": overlay.as_link(source.picture), "corridor": source.corridor}
        try:
            if not source.is_traced:
                clicks = {end: source.position_at(maze.plan, at, end) for end, at in clicks.items()}
            maze = maze.with_endpoints(**clicks)
            points, width = overlay.route_of(maze)
            reply["picture"] |= {"route": points.round(1).tolist(), "width": width}
            reply["status"] = maze.summary(*maze.solved())
        except UnclearEndsError:
            reply["status"] = tr("This picture does not make its start and finish clear")
        except MazeError as error:
            text = said(error.message)
            reply["status"] = text[:1].title() + text[1:]  # German nouns keep their capitals
    return reply | {"query": None if maze.is_traced else queries.query_for(maze)}
