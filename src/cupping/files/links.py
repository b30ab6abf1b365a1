"""Tells a link from a plain file or folder, on every system."""

import os
import stat

_JUNCTION = 0xA0000003  # `stat.IO_REPARSE_TAG_MOUNT_POINT`, which only Windows has.


def is_link(path: str | os.PathLike[str]) -> bool:
    """A symbolic link, or a Windows junction, which `os.path.islink` takes for a plain folder."""
    try:
        status = os.lstat(path)
    except (OSError, ValueError):
        return False
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION
