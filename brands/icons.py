"""Drawing the default logos, from Simple Icons."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from typing import Any

import resvg_py

from brands.images.ground import MARGIN, choose_ground

CONTENT_TYPE = "image/png"

_SIDE = 400
_ALIAS = "_simplepycons_by_the_icon"


def draw_icon(slug: str) -> bytes | None:
    """In its brand's colour. None if Simple Icons has withdrawn it.

    This holds the interpreter lock, which is harmless only because nothing is served until seeding is over.
    """
    icon = load_icon(slug)
    if icon is None:
        return None
    red, green, blue = bytes.fromhex(icon.primary_color.removeprefix("#"))
    side, margin = 24 * (1 + 2 * MARGIN), 24 * MARGIN
    frame = f'viewBox="{-margin} {-margin} {side} {side}" fill="{icon.primary_color}"'
    svg = icon.raw_svg.strip().replace('viewBox="0 0 24 24"', frame)
    ground = "#" + bytes(choose_ground({(red, green, blue): 1})).hex()
    return resvg_py.svg_to_bytes(svg, width=_SIDE, height=_SIDE, background=ground, skip_system_fonts=True)


def load_icon(slug: str) -> Any:
    """Importing simplepycons loads thousands of modules, so its folder is opened under a name with no `__init__`."""
    if _ALIAS not in sys.modules:
        installed = find_spec("simplepycons")
        if installed is None:
            raise ModuleNotFoundError("No module named 'simplepycons'")
        alias = ModuleSpec(_ALIAS, None, is_package=True)
        alias.submodule_search_locations = installed.submodule_search_locations
        sys.modules[_ALIAS] = module_from_spec(alias)
    if find_spec(f"{_ALIAS}._{slug}") is None:
        return None
    module = import_module(f"{_ALIAS}._{slug}")
    return next(kind() for kind in vars(module).values() if isinstance(kind, type) and module.Icon in kind.__bases__)
