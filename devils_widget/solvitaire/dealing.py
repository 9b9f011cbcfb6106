"""The shape of the deals that Solvitaire makes itself."""

from itertools import chain, cycle, islice


def dealt_piles(count: int, cards: int, *, diagonal: bool, hidden: bool) -> list[tuple[int, int]]:
    """For each pile, how many of the cards it gets, and how many of those lie face down.

    Rows are dealt from the left. A diagonal deal begins with a triangle, dealt from the right.
    """
    triangle = (pile for row in range(count) for pile in reversed(range(row, count)))
    order = list(islice(chain(triangle if diagonal else (), cycle(range(count))), cards))
    sizes = map(order.count, range(count))
    return [(size, max(size - 1, 0) if hidden else 0) for size in sizes]
