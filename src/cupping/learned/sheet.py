"""The sheet of methods to label, as a CSV file that spreadsheet programs open and save."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from cupping.errors import CuppingError

MOST_CELL_CHARACTERS = 32_767  # Excel's limit.
DELIMITERS = ",;\t"
CODE = "code"
_MOST_TITLE_ROWS = 50
_FORMULA = re.compile(r"\s*[=+\-@']")
# A program that ignores the BOM keeps it in the first cell, as it is or read as Latin-1.
_NOT_CONTENT = re.compile("^(?:\ufeff|\xef\xbb\xbf|\\s*')")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufffe\uffff]")


def sheet_bytes(header: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str) -> bytes:
    """The CSV file. It starts with a byte order mark (BOM), which Excel needs to read it as UTF-8."""
    text = io.StringIO()
    # A quote straight after the BOM would become part of the first heading in LibreOffice.
    csv.writer(text, delimiter=delimiter).writerow(header)
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    writer.writerows([as_cell(str(value)) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def as_cell(text: str) -> str:
    """Text that no program takes for a formula. Control codes become Java's escapes, which survive a save."""
    text = _CONTROL.sub(lambda code: f"\\u{ord(code[0]):04x}", text)
    return f"'{text}" if _FORMULA.match(text) else text


def sheet_rows(text: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row below the header with its place, numbered as a spreadsheet program shows it."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    rows = _from_header(text)
    header_number, header = next(rows)
    for at, name in enumerate(header):
        if name and name.casefold() in map(str.casefold, header[:at]):
            raise CuppingError(f"row {header_number}: two columns are named `{name}`")
    for number, cells in rows:
        if cells[: len(header)] == header[: len(cells)]:
            continue  # Sheets pasted together repeat their header.
        for at, cell in enumerate(cells):
            if cell and (at >= len(header) or not header[at]):
                raise CuppingError(f"row {number}: column {at + 1} has a value but no name in the header")
        yield f"row {number}", {name: cell for name, cell in zip(header, cells, strict=False) if name}


def _from_header(text: str) -> Iterator[tuple[int, list[str]]]:
    """The header is the first row with a `code` cell beside another, which also tells the separator."""
    found = [
        (number, delimiter)
        for delimiter in DELIMITERS
        for number, cells in islice(_rows(text, delimiter), _MOST_TITLE_ROWS)
        if CODE in map(str.casefold, cells) and sum(map(bool, cells)) > 1
    ]
    if not found:
        raise CuppingError(f"has no header row with a `{CODE}` column and a column for a smell")
    number, delimiter = min(found)
    return islice(_rows(text, delimiter), number - 1, None)


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    return enumerate(([_NOT_CONTENT.sub("", cell).strip() for cell in cells] for cells in reader), 1)
