"""3MF for 3D printers: a zip archive whose XML has named parts, and says its unit."""

import io
from html import escape

import numpy as np

from hedgerow.formats.fabrication import models
from hedgerow.generation.maze_data import MazeData
from hedgerow.support.arrays import Array
from hedgerow.support.languages import speaking
from hedgerow.support.messages import later
from hedgerow.support.options import Values

_MODEL_PATH = "3D/3dmodel.model"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_CONTENT_TYPES = """\
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>
"""
_RELATIONSHIPS = f"""\
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="model" Target="/{_MODEL_PATH}"
 Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>
"""
_MODEL = """\
<model unit="millimeter" xml:lang="en"
 xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" xmlns:hedgerow="urn:hedgerow">
{metadata}<resources>
{objects}</resources>
<build>
{items}</build>
</model>
"""
_OBJECT = """\
<object id="{number}" name="{name}" type="model"><mesh>
<vertices>
{vertices}</vertices>
<triangles>
{triangles}</triangles>
</mesh></object>
"""
# Nine digits give back the 32-bit numbers that readers use, and that an STL file has.
_VERTEX = '<vertex x="%.9g" y="%.9g" z="%.9g"/>\n'
_TRIANGLE = '<triangle v1="%d" v2="%d" v3="%d"/>\n'
_UNIX = 3  # as a zip entry's system, which would otherwise differ on Windows


def _lines(template: str, rows: Array) -> str:
    return template * len(rows) % tuple(rows.ravel().tolist())


def _object(number: int, part: models.Part) -> str:
    return _OBJECT.format(
        number=number,
        name=escape(part.name),
        vertices=_lines(_VERTEX, part.points.astype(np.float32)),
        triangles=_lines(_TRIANGLE, part.triangles),
    )


def _model(maze: MazeData, options: Values) -> str:
    model = models.model_of(maze, options)
    with speaking("en"):  # the file must be the same whoever asks for it
        facts = {"Title": model.summary, "Description": models.remark(maze, options)}
    if maze.recipe:
        facts["hedgerow:recipe"] = str(maze.recipe)
    numbered = dict(enumerate(model.parts, 1))
    return _MODEL.format(
        metadata="".join(
            f'<metadata name="{name}">{escape(text)}</metadata>\n' for name, text in facts.items()
        ),
        objects="".join(_object(number, part) for number, part in numbered.items()),
        items="".join(f'<item objectid="{number}"/>\n' for number in numbered),
    )


def write(maze: MazeData, options: Values) -> bytes:
    import zipfile

    contents = {
        "[Content_Types].xml": _CONTENT_TYPES,
        "_rels/.rels": _RELATIONSHIPS,
        _MODEL_PATH: _model(maze, options),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, text in contents.items():
            entry = zipfile.ZipInfo(path)  # its date is fixed
            entry.create_system = _UNIX
            archive.writestr(entry, _DECLARATION + text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


FORMATS = (models.solid_format("3mf", "3D print (3MF)", later("Puzzle box (3MF)"), write),)
