"""The 128-bit keys that tell states apart. docs/proofs.md says which states may share one."""

from .data import REDEALS, RESERVE, STOCK, TABLEAU, WASTE, Cells, Run, Tables
from .jit import helper, routine
from .piles import mixed
from .records import Ints


@helper
def key_of(t: Tables, cells: Cells, state: Ints) -> tuple[int, int]:
    """For where the cards lie. As a sum, it ignores the order of piles of one kind.

    The foundations need no part in it: they hold the cards that lie nowhere else.
    """
    first = second = 0
    for column in range(STOCK, t.homes):
        first += cells[state[column]].key[0]
        second += cells[state[column]].key[1]
    return first, second


@helper
def search_key(t: Tables, cells: Cells, run: Run, state: Ints) -> tuple[int, int]:
    """For all that can matter to a run."""
    first, second = key_of(t, cells, state)
    if run.merges_states:
        first, second = _merged_key(t, cells, state)
    return first + mixed(-2 - state[REDEALS]), second


@helper
def _plus(key: tuple[int, int], fact: int) -> tuple[int, int]:
    """Cells take the positive numbers to be mixed, and redeals the first few negative ones."""
    return key[0] + mixed(-(2**32) - 2 * fact), key[1] + mixed(-(2**32) - 2 * fact - 1)


@helper
def _plus_pile(key: tuple[int, int], cells: Cells, pile: int) -> tuple[int, int]:
    return key[0] + cells[pile].key[0], key[1] + cells[pile].key[1]


@routine
def _merged_key(t: Tables, cells: Cells, state: Ints) -> tuple[int, int]:
    key = _plus_pile((0, 0), cells, state[RESERVE])
    for pile in state[TABLEAU : t.homes]:
        while t.splits_to_go_home and cells[pile].run > 1:
            key, pile = _plus(key, cells[pile].card), cells[pile].under
        key = _plus_pile(key, cells, pile)
    stock, waste = state[STOCK], state[WASTE]
    turned, to_turn = cells[waste].height, cells[stock].height
    if not t.turns_to_play or (turned % t.draw and to_turn):
        return _plus_pile(_plus_pile(key, cells, stock), cells, waste)
    for place in range(turned, 0, -1):
        key, waste = _plus(key, 64 * place + cells[waste].card), cells[waste].under
    for place in range(turned + 1, turned + to_turn + 1):
        key, stock = _plus(key, 64 * place + cells[stock].card), cells[stock].under
    return key
