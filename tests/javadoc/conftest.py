from pathlib import Path

import pytest

from cupping import java
from cupping.javadoc import Draft, Drafter
from cupping.javadoc.drafter import reworded
from cupping.javadoc.insertion import patch_for
from cupping.javadoc.skips import INCLUDABLE
from cupping.summaries import Summarizer


@pytest.fixture(scope="session")
def summarizer():
    return Summarizer()


@pytest.fixture
def drafted(summarizer, tmp_path):
    """`drafted(text, sentence)` gives a draft with that sentence for each method that can have one."""

    def drafted(text, sentence="Does the work.", path=tmp_path / "A.java") -> list[Draft]:
        source = java.parse(text, Path(path), 25)
        drafts = Drafter(summarizer).drafts([source], lambda *_: True, frozenset(INCLUDABLE), 0)
        return [reworded(draft, source, sentence) for draft in drafts if not draft.skipped]

    return drafted


@pytest.fixture
def documented(drafted):
    """`documented(text, sentence)` gives the text with those drafts in it."""

    def documented(text, sentence="Does the work."):
        return patch_for(text.encode(), "utf-8", 25, drafted(text, sentence)).result.decode()

    return documented


@pytest.fixture
def everything():
    """Options that make `doc` draft whatever the model says."""
    return "--min-confidence", "0", "--include", "all"
