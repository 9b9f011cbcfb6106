"""The throttle on views, with a clock of the test's own."""

from devils_widget.table.throttle import Throttle


def views_of_a_loop(moves, *, move_takes=0.001, view_takes=0.0, throttle=None, now=0.0):
    """When each view was sent."""
    throttle, sent = throttle or Throttle(), []
    for _ in range(moves):
        now += move_takes
        if throttle.admits(now, is_behind=True):
            throttle.rest(now, now := now + view_takes)
            sent.append(now)
    return sent


def test_a_fast_loop_gets_a_burst_and_then_twenty_views_a_second():
    assert 12 + 19 <= len(views_of_a_loop(1000)) <= 13 + 20


def test_sixteen_moves_a_second_are_all_shown():
    assert len(views_of_a_loop(200, move_takes=1 / 16)) == 200


def test_slow_views_take_a_fifth_of_the_time():
    sent = views_of_a_loop(10_000, view_takes=0.1)[13:]
    assert 0.15 < 0.1 * (len(sent) - 1) / (sent[-1] - sent[0]) <= 0.2


def test_a_calm_brings_a_new_burst_and_a_stall_does_not():
    views_of_a_loop(100, throttle=(throttle := Throttle()))
    assert len(views_of_a_loop(20, throttle=throttle, now=10)) == 1
    assert throttle.admits(20, is_behind=False)
    assert len(views_of_a_loop(20, throttle=throttle, now=20)) == 12
