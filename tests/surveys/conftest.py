import pytest

from .inline import survey


@pytest.fixture(scope="package")
def plain():
    return survey()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "survey.jsonl"
