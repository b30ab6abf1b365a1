import pytest


@pytest.fixture(scope="module")
def _shared(start):
    return start()


@pytest.fixture
def editor(_shared):
    yield _shared
    for uri in list(_shared.texts):
        _shared.close(uri)
    assert not _shared.messages
