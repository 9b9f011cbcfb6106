import pytest

import devils_widget as dw
from devils_widget.solver import hints


@pytest.fixture(scope="session")
def hard():
    """A deal that a small search leaves open."""
    deals = (dw.deal("forty_devils", number) for number in range(1, 50))
    return next(each for each in deals if dw.solve(each, nodes=10**5).verdict == "unknown")


@pytest.fixture
def forget(monkeypatch):
    """Has hints forget their plans, now and whenever it is called."""

    def forget_plans():
        for name in ("_fair", "_fair_wins", "_peeked"):
            monkeypatch.setattr(hints, name, hints._Plans())

    forget_plans()
    return forget_plans
