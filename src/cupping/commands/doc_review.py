"""`doc --interactive`: a file that may be saved again while a person goes through its drafts."""

import tempfile
from pathlib import Path

from cupping import java
from cupping.edits import Patch
from cupping.errors import CuppingError
from cupping.files.safe_write import refuse_way_out
from cupping.javadoc import Draft
from cupping.javadoc.insertion import patch_for
from cupping.javadoc.revising import carried_over
from cupping.runner.jobs import Target
from cupping.terminal import counted


class ReviewedFile:
    """`source` is the file as it was when its drafts were made. `written` has those that went into it."""

    def __init__(self, target: Target, content: bytes) -> None:
        self._path, self._real, self._settings = Path(target.shown), Path(target.real), target.settings
        self._content = content
        self.source = self._parse(content)
        self.written: list[Draft] = []

    def verify(self, draft: Draft) -> None:
        """Raises `SourceError` if an edited draft would do more than document its method."""
        self._patch(self._content, [draft])

    def write(self, accepted: list[Draft]) -> None:
        """Insert the drafts into the file as it is now.

        Any that cannot go there are kept in another file, which the `CuppingError` names.
        """
        if not accepted:
            return
        try:
            refuse_way_out(self._path)
            content = java.load(self._real)
            placed = self._placed(accepted, content)
            if fitting := [draft for draft in placed if draft]:
                self._patch(content, fitting).write(self._real)
        except CuppingError as error:
            raise self._kept(accepted, str(error)) from error
        self.written = fitting
        if left := [draft for draft, place in zip(accepted, placed, strict=True) if not place]:
            names = ", ".join(f"`{draft.name}`" for draft in left)
            raise self._kept(left, f"{names} changed during the review")

    def _placed(self, drafts: list[Draft], content: bytes) -> list[Draft | None]:
        if content == self._content:
            return list(drafts)
        latest = self._parse(content)
        return [carried_over(draft, self.source, latest) for draft in drafts]

    def _kept(self, drafts: list[Draft], reason: str) -> CuppingError:
        text = "".join(f"{self._path}:{draft.line}: {draft.name}\n{draft.comment}\n" for draft in drafts)
        with tempfile.NamedTemporaryFile(prefix="cupping-accepted-", suffix=".txt", delete=False) as file:
            file.write(text.encode(errors="replace"))
        comments = counted(len(drafts), "accepted comment")
        return CuppingError(f"{self._path}: {reason}; find the {comments} in {file.name}")

    def _parse(self, content: bytes) -> java.SourceFile:
        return java.parse(java.decode(content, self._settings.encoding), self._path, self._settings.java)

    def _patch(self, content: bytes, drafts: list[Draft]) -> Patch:
        return patch_for(content, self._settings.encoding, self._settings.java, drafts)
