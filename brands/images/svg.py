"""Drawing an SVG with nothing but what is in it."""

import re
from base64 import b64decode, b64encode
from urllib.parse import unquote
from xml.etree import ElementTree

import resvg_py
from PIL import Image

from brands.images.raster import NOT_A_PICTURE, open_picture
from brands.limits import LONGEST_SIDE, Unusable

_NAMESPACE = "http://www.w3.org/2000/svg"
_XML_START = re.compile(rb"(\xef\xbb\xbf)?\s*<|\xff\xfe<|\xfe\xff\x00<")
_EMBEDDED = re.compile(r"data:[^,]*;base64,(.*)", re.DOTALL)


def is_xml(data: bytes) -> bool:
    return _XML_START.match(data) is not None


def draw_svg(data: bytes) -> Image.Image:
    try:
        # This parser expands the entities that design tools declare, and never fetches one.
        root = ElementTree.fromstring(data.lstrip())
    except ElementTree.ParseError:
        raise Unusable(NOT_A_PICTURE) from None
    if root.tag == "svg":
        root.set("xmlns", _NAMESPACE)
    elif root.tag != f"{{{_NAMESPACE}}}svg":
        raise Unusable(NOT_A_PICTURE)
    dropped = sum(_drop_outside_references(element) for element in root.iter())
    drawn = resvg_py.svg_to_bytes(
        ElementTree.tostring(root, encoding="unicode"),
        width=LONGEST_SIDE,
        height=LONGEST_SIDE,
        dpi=96,
        skip_system_fonts=root.find(".//{*}text") is None,
    )
    image = open_picture(drawn)
    if image.getbbox() is None:
        cause = "it links to a picture instead of holding it" if dropped else "any text in it needs a font"
        raise Unusable(f"It comes out blank ({cause}): save it as a PNG.")
    return image


def _drop_outside_references(element: ElementTree.Element) -> int:
    dropped = 0
    for attribute in [name for name in element.attrib if name.rpartition("}")[2] == "href"]:
        target = element.attrib.pop(attribute).strip()
        # The renderer would take "#name" on a picture for a file's name, if no element had that id.
        if target.startswith("#") and element.tag.rpartition("}")[2] not in ("image", "feImage"):
            element.set(attribute, target)
        elif embedded := _EMBEDDED.fullmatch(target):
            picture = b64decode(unquote(embedded[1]))
            # Only a raster within the limits: another SVG could hold references of its own.
            kind = (open_picture(picture).format or "").lower().replace("mpo", "jpeg")
            element.set(attribute, f"data:image/{kind};base64,{b64encode(picture).decode()}")
        else:
            dropped += 1
    return dropped
