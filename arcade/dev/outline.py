"""A state as text for a narrow column. `pprint` indents by the length of each key, and soon runs off the side."""

from collections.abc import Iterator

from msgspec import Struct, structs

_NESTED = (Struct, dict, list, tuple)


def outline(fields: dict[str, object]) -> str:
    return "\n".join(line for name, value in fields.items() for line in _lines(name, value, ""))


def _lines(name: object, value: object, indent: str) -> Iterator[str]:
    if isinstance(value, Struct):
        parts = structs.asdict(value)
    elif isinstance(value, dict) and value:
        parts = value
    elif isinstance(value, list | tuple) and any(isinstance(item, _NESTED) for item in value):
        parts = {str(index): item for index, item in enumerate(value)}
    else:
        yield f"{indent}{name}: {value!r}"
        return
    yield f"{indent}{name}:"
    for key, part in parts.items():
        yield from _lines(key, part, f"{indent}  ")
