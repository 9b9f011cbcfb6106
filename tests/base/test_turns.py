import pytest

from devils_widget.base.turns import afterwards, turn


def test_what_is_put_off_runs_in_order_once_the_outermost_turn_has_ended():
    done = []
    with turn():
        with turn():
            afterwards(lambda: afterwards(lambda: done.append("third")))
        afterwards(lambda: done.append("second"))
        done.append("first")
    assert done == ["first", "second", "third"]


def test_a_task_that_fails_holds_up_no_other():
    done = []

    def put_both_off():
        with turn():
            afterwards(lambda: 1 / 0)
            afterwards(lambda: done.append("next"))

    with pytest.raises(ZeroDivisionError):
        put_both_off()
    assert done == ["next"]
