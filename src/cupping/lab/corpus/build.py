"""Builds a corpus: extracts each project, removes what repeats a held-out split, and writes the rest."""

import io
import json
import tempfile
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from cupping.errors import CuppingError
from cupping.files.safe_write import refuse_way_out
from cupping.lab.corpus.cleaning import is_long
from cupping.lab.corpus.duplicates import HeldOut
from cupping.lab.corpus.extraction import Extractor
from cupping.lab.corpus.projects import SPLITS, Project, assign_splits
from cupping.lab.corpus.store import FORMAT, MANIFEST, SCHEMA, naming_file, split_file
from cupping.runner import workers
from cupping.summaries.context import UNNAMED

_WITH_KEYS = SCHEMA.append(pa.field("wording", pa.string())).append(pa.field("fingerprint", pa.binary()))


class _Task(NamedTuple):
    project: Project
    most: int
    encoding: str


class _Extracted(NamedTuple):
    path: Path
    unreadable: int


def build(
    projects: Sequence[Project],
    out: Path,
    most: int,
    encoding: str,
    jobs: int | None,
    advance: Callable[[], None],
    cluster: str | None = None,
) -> list[dict[str, Any]]:
    """Write the corpus, with at most `most` examples from a project, and return its list of projects."""
    refuse_way_out(out)
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out) as name:
        scratch = Path(name)
        tasks = [_Task(project, most, encoding) for project in projects]
        extracted = {}
        done = workers.run(_extract, tasks, jobs, cluster=cluster)
        for at, (project, (examples, unreadable)) in enumerate(zip(projects, done, strict=True)):
            if examples:
                (path := scratch / str(at)).write_bytes(examples)
                extracted[project.folder] = _Extracted(path, unreadable)
            advance()
        useful = [project for project in projects if project.folder in extracted]
        if len(projects) == 1 and useful:
            parts = _by_file(useful[0], extracted[useful[0].folder])
        else:
            parts = {project: extracted[project.folder] for project in assign_splits(useful)}
        held_out, listed = HeldOut(), []
        for split in SPLITS:
            members = {project: part for project, part in parts.items() if project.split == split}
            listed += _write_split(split, members, held_out, scratch)
        (scratch / MANIFEST).write_text(json.dumps({"format": FORMAT, "projects": listed}, indent=1), "utf-8")
        for path in (*scratch.glob("*.parquet"), scratch / MANIFEST):
            path.replace(out / path.name)
    return listed


def _extract(task: _Task) -> tuple[bytes, int]:
    """The examples as Parquet, or nothing if there are none, and the number of unreadable files."""
    extractor = Extractor(task.project.folder, task.encoding, task.most)
    rows = [row | {"project": task.project.repository} for row in extractor.examples()]
    table = io.BytesIO()
    if rows:
        pq.write_table(pa.Table.from_pylist(rows, _WITH_KEYS), table)
    return table.getvalue(), extractor.unreadable


def _by_file(project: Project, extracted: _Extracted) -> dict[Project, _Extracted]:
    """Splits a single project by file, to tune a model on it: a tenth for test, a tenth for validation."""
    table = pq.read_table(extracted.path)
    documented = set(table.filter(pc.field("name") != UNNAMED)["path"].to_pylist())
    files = sorted(documented, key=lambda path: zlib.crc32(path.encode()))
    if len(files) < len(SPLITS):
        raise CuppingError(f"{project.repository} has too few files with doc comments to be a corpus alone")
    tenth = max(len(files) // 10, 1)
    is_tested, is_validated = (pc.field("path").isin(files[at : at + tenth]) for at in (0, tenth))
    parts = {}
    for split, rows in zip(SPLITS, (is_tested, is_validated, ~is_tested & ~is_validated), strict=True):
        path = extracted.path.with_name(split)
        pq.write_table(table.filter(rows), path)
        parts[project._replace(split=split)] = _Extracted(
            path, extracted.unreadable if split == "train" else 0
        )
    return parts


def _write_split(
    split: str, projects: dict[Project, _Extracted], held_out: HeldOut, folder: Path
) -> list[dict[str, Any]]:
    listed: list[dict[str, Any]] = []
    distinct: dict[str, bytes] = {}
    with _writer(split_file(folder, split)) as summaries, _writer(naming_file(folder, split)) as names:
        for project, extracted in projects.items():
            table = pq.read_table(extracted.path)
            columns = (table[name].to_pylist() for name in ("wording", "fingerprint", "sentence"))
            kept, duplicates = [], 0
            for row, (wording, fingerprint, sentence) in enumerate(zip(*columns, strict=True)):
                if wording in distinct or held_out.repeats(wording, fingerprint):
                    duplicates += 1
                    continue
                distinct[wording] = fingerprint
                if split == "train" or not is_long(sentence):
                    kept.append(row)
            table = table.take(pa.array(kept, pa.int64())).select(SCHEMA.names)
            unnamed = table.filter(pc.field("name") == UNNAMED)
            names.write_table(unnamed)
            summaries.write_table(table.filter(pc.field("name") != UNNAMED))
            counts = {"examples": len(table) - len(unnamed), "naming_examples": len(unnamed)}
            described = {name: value for name, value in project._asdict().items() if name != "folder"}
            listed.append(described | counts | {"duplicates": duplicates, "unreadable": extracted.unreadable})
    if not any(row["examples"] for row in listed):
        names = ", ".join(project.repository for project in projects)
        raise CuppingError(f"the {split} split would be empty: {names} only repeats other projects")
    if split != "train":
        for wording, fingerprint in distinct.items():
            held_out.add(wording, fingerprint)
    return listed


def _writer(path: Path) -> pq.ParquetWriter:
    return pq.ParquetWriter(path, SCHEMA, compression="zstd", write_page_checksum=True)
