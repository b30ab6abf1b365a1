"""A corpus on disk: Parquet files for each split, and `corpus.json`, which lists the projects."""

import json
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from cupping.errors import CuppingError
from cupping.lab.corpus.cleaning import is_long
from cupping.summaries.context import Context, Neighbour

FORMAT = 1
MANIFEST = "corpus.json"
_ARROW_TYPES = {str: pa.string(), int: pa.int32(), float: pa.float64()}
_NEIGHBOUR = pa.struct([(name, _ARROW_TYPES[kind]) for name, kind in Neighbour.__annotations__.items()])
_LISTS = {"neighbours": pa.list_(_NEIGHBOUR), "file_methods": pa.list_(pa.string())}
_FILE_CODE = ("code", "file_methods")
SCHEMA = pa.schema(
    [
        ("project", pa.string()),
        ("path", pa.string()),
        ("line", pa.int32()),
        ("sentence", pa.string()),
        *((name, _LISTS.get(name, pa.string())) for name in Context._fields),
    ]
)


class Example(NamedTuple):
    context: Context
    sentence: str


class Split:
    """A split's examples, kept in Arrow's compact form until they are asked for."""

    def __init__(self, table: pa.Table) -> None:
        self._table = table.combine_chunks()

    def __len__(self) -> int:
        return int(self._table.num_rows)

    def take(self, rows: Sequence[int]) -> Iterator[Example]:
        for row in self._table.take(pa.array(rows, pa.int64())).to_pylist():
            sentence = row.pop("sentence")
            row["neighbours"] = tuple(Neighbour(**neighbour) for neighbour in row["neighbours"])
            row["file_methods"] = tuple(row.get("file_methods", ()))
            yield Example(Context(**row), sentence)

    def sample(self, most: int) -> list[Example]:
        """The same random examples on every call."""
        return list(self.take(random.Random(0).sample(range(len(self)), min(most, len(self)))))


class Corpus:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
            version, projects = manifest["format"], manifest["projects"]
            if version == FORMAT and not all(project["split"] for project in projects):
                raise ValueError
        except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
            raise CuppingError(
                f"{folder} holds no readable {MANIFEST}; make one with `cupping lab corpus`"
            ) from error
        if version != FORMAT:
            raise CuppingError(
                f"{folder} is a corpus of format {version}; this cupping reads format {FORMAT}"
            )
        self.projects: list[dict[str, Any]] = projects

    def split(self, name: str, file_code: bool = False, most_short: int | None = None) -> Split:
        """`file_code` adds what the paper's models read. `most_short` keeps only that many examples, always
        the same ones, and none with a long sentence."""
        return self._read(split_file(self.folder, name), file_code, most_short)

    def naming(self, name: str) -> Split:
        """The split's examples of naming. A corpus need not have any."""
        if not any(project.get("naming_examples") for project in self.projects):
            return Split(SCHEMA.empty_table())
        return self._read(naming_file(self.folder, name))

    def _read(self, path: Path, file_code: bool = False, most_short: int | None = None) -> Split:
        columns = ["sentence", *(name for name in Context._fields if file_code or name not in _FILE_CODE)]
        try:
            parquet = pq.ParquetFile(path, page_checksum_verification=True)
            kept = _chosen(parquet.read(["sentence"])[0].to_pylist(), most_short)
            parts = []
            for group in range(parquet.num_row_groups):
                table = parquet.read_row_group(group, columns)
                parts.append(table.filter(pa.array(islice(kept, len(table)), pa.bool_())))
            return Split(pa.concat_tables(parts))
        except (OSError, pa.ArrowException) as error:
            raise CuppingError(f"{path} is missing or damaged; run `cupping lab corpus` again") from error


def _chosen(sentences: list[str], most_short: int | None) -> Iterator[bool]:
    rows = range(len(sentences))
    if most_short is None:
        return (True for _ in rows)
    shuffled = random.Random(0).sample(rows, len(rows))
    chosen = set(islice((row for row in shuffled if not is_long(sentences[row])), most_short))
    return (row in chosen for row in rows)


def split_file(folder: Path, split: str) -> Path:
    return folder / f"{split}.parquet"


def naming_file(folder: Path, split: str) -> Path:
    return folder / f"{split}-naming.parquet"
