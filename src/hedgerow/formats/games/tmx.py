"""A Tiled map's XML, from the fields that its JSON has."""

from typing import Any
from xml.etree import ElementTree


def document_of(source: dict[str, Any]) -> bytes:
    root = _element("map", source, "type")
    root.extend(map(_tileset_element, source["tilesets"]))
    root.extend(map(_layer_element, source["layers"]))
    ElementTree.indent(root, " ")
    document: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return document + b"\n"


def _element(tag: str, fields: dict[str, Any], *left_out: str) -> ElementTree.Element:
    """An element with the plain fields as attributes, and its properties. True is written as 1."""
    attributes = {
        name: value if isinstance(value, str) else f"{value:d}"
        for name, value in fields.items()
        if isinstance(value, str | int) and name not in left_out
    }
    made = ElementTree.Element(tag, attributes)
    if "properties" in fields:
        listed = ElementTree.SubElement(made, "properties")
        listed.extend([_element("property", one) for one in fields["properties"]])
    return made


def _tileset_element(fields: dict[str, Any]) -> ElementTree.Element:
    made = _element("tileset", fields, "image", "imagewidth", "imageheight")
    picture = {"width": fields["imagewidth"], "height": fields["imageheight"]}
    made.append(_element("image", {"source": fields["image"], **picture}))
    for entry in fields["tiles"]:
        tile = _element("tile", entry)
        tile.append(_layer_element(entry["objectgroup"]))
        made.append(tile)
    return made


def _layer_element(fields: dict[str, Any]) -> ElementTree.Element:
    if "objects" in fields:
        made = _element("objectgroup", fields, "type")
        made.extend([_object_element(one) for one in fields["objects"]])
    else:
        made = _element("layer", fields, "type")
        rows = ",\n".join(",".join(map(str, row.tolist())) for row in fields["data"])
        ElementTree.SubElement(made, "data", encoding="csv").text = f"\n{rows}\n"
    return made


def _object_element(fields: dict[str, Any]) -> ElementTree.Element:
    made = _element("object", fields, "point")
    if fields.get("point"):
        ElementTree.SubElement(made, "point")
    return made
