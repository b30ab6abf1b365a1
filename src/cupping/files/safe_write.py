"""Writes a file whole or not at all."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

from cupping.errors import CuppingError
from cupping.files import git
from cupping.files.links import is_link


def write_atomically(path: Path, content: bytes, replacing: bytes | None = None) -> None:
    """Create or replace a file. It keeps its permissions and owner, and a link to it stays a link.

    `replacing` is the content that the caller read. If the file has changed since, nothing is written.
    """
    try:
        refuse_way_out(path)
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # A device or pipe, such as /dev/stdout, must not be replaced.
        else:
            _replace(Path(os.path.realpath(path)), content, replacing)
    except OSError as error:
        raise CuppingError(f"cannot write {path}: {error.strerror or error}") from error


def refuse_way_out(path: Path) -> None:
    """Raise if a link in a project would send a write out of that project, or into its `.git`.

    If `path` is a folder, the links directly in it are checked too. A link's project is the repository that
    holds it. Outside any repository, it is the current folder, if the link is below that.
    """
    inside = path.iterdir() if path.is_dir() else ()
    here = Path(os.path.realpath(os.curdir))
    for link in filter(is_link, (*inside, path, *path.parents)):
        folder, target = Path(os.path.realpath(link.parent)), Path(os.path.realpath(link))
        project = git.repository_of(folder) or here
        if folder.is_relative_to(project) and (not target.is_relative_to(project) or ".git" in target.parts):
            raise CuppingError(
                f"{link} is a link out of the project, to {target}; name that place itself to write there"
            )


def _replace(target: Path, content: bytes, replacing: bytes | None) -> None:
    existed = os.path.lexists(target)
    if existed and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    temporary = target.with_name(f".cupping-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if existed:
                _copy_access(target, temporary)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if replacing is not None and target.read_bytes() != replacing:
            raise OSError("it has changed since it was read")
        temporary.replace(target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise


def _copy_access(source: Path, target: Path) -> None:
    if hasattr(os, "chown"):
        status = source.stat()
        with suppress(OSError):  # Only root may give a file away.
            os.chown(target, status.st_uid, status.st_gid)
    shutil.copymode(source, target)
