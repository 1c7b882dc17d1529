"""The CSV, in both directions."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from brands.limits import Unusable
from games.answers import answer_key
from games.sheets import FORMULA, write_csv

COLUMNS = ["name", "image", "aliases", "active"]

_HEADINGS = {column: column for column in COLUMNS} | {"names": "name", "images": "image", "alias": "aliases"}
_HEADER_WITHIN = 30


class NoHeader(Unusable):
    """It is some other CSV."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """Only of the columns that the sheet has."""
    overflows: bool


def read_sheet(data: bytes) -> list[Row]:
    try:
        lines = io.StringIO(data.decode("utf-8-sig"), newline=None).readlines()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Unusable(f"Line {line} is not UTF-8 text: save the file as “CSV UTF-8”.") from None
    above, delimiter, header = _find_header(lines)
    columns = _columns(header)
    width = max(index for index, heading in enumerate(header) if heading.strip()) + 1
    rows = []
    for line, cells in _records(lines, above + 1, delimiter):
        if any(cells) and not _repeats_header(cells, columns):
            padded = cells + [""] * width
            named = {column: _unescape(padded[index]) for column, index in columns.items()}
            rows.append(Row(line, named, overflows=any(cells[width:])))
    return rows


def write_sheet(rows: Iterable[list[str]]) -> bytes:
    return write_csv([COLUMNS, *rows])


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    """The header shows which delimiter is in use. Titles and notes may come before it."""
    for above, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in ",;\t|":
            header = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
            if {"name", "image"} <= {_column(heading) for heading in header}:
                return above, delimiter, header
    raise NoHeader("It has no header row with the columns name and image: add the line “name,image,aliases” on top.")


def _column(heading: str) -> str | None:
    return _HEADINGS.get(answer_key(heading[:100]))


def _columns(header: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(header):
        if (column := _column(heading)) and columns.setdefault(column, index) != index:
            raise Unusable(f"It has two columns called {column}: remove or rename one.")
    return columns


def _repeats_header(cells: list[str], columns: dict[str, int]) -> bool:
    return all(index < len(cells) and _column(cells[index]) == column for column, index in columns.items())


def _records(lines: list[str], skipped: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, or one quotation mark left open would swallow all the rows after it.
    trimmed = (line.rstrip(" \n") + "\n" for line in islice(lines, skipped, None))
    reader = csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = skipped + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = skipped + reader.line_num + 1
    except csv.Error:
        raise Unusable(f"Line {line} has a stray quotation mark, or a cell far too long: correct it.") from None


def _unescape(cell: str) -> str:
    return cell.removeprefix("'") if FORMULA.match(cell) else cell
