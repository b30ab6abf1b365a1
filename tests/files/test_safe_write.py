import errno
import os
from pathlib import Path

import pytest

from cupping.errors import CuppingError
from cupping.files.safe_write import write_atomically


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_links_and_permissions_are_kept(write):
    target, link = write("real/file", "old"), Path("link")
    target.chmod(0o640)
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"new", 0o640)


def test_a_full_disk_leaves_the_old_content_and_nothing_else(write, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write("file", "old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(CuppingError, match="cannot write file: No space"):
        write_atomically(path, b"new")
    assert (list(Path().iterdir()), path.read_bytes()) == ([path], b"old")
