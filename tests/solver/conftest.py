import pytest

import devils_widget as dw


@pytest.fixture(scope="session")
def hard():
    """A deal that a small search leaves open."""
    deals = (dw.deal("forty_devils", number) for number in range(1, 50))
    return next(each for each in deals if dw.solve(each, nodes=10**5).verdict == "unknown")
