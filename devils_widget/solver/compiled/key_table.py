"""The keys of the states that a depth-first run has met. When it is full, it forgets some."""

import numpy as np

from .data import Run
from .jit import helper, prefetch
from .records import Ints

_KEYS_A_BUCKET = 4
BUCKET_BYTES = 16 * _KEYS_A_BUCKET
_FIRST_BUCKETS, _GROWTH = 2**16, 16
# A key's lowest bits give way to its height on the stack, which is 0 in an empty slot.
_HEIGHT = 255


def new_key_table(buckets: int) -> Ints:
    return np.zeros((buckets, _KEYS_A_BUCKET, 2), np.int64)


@helper
def grow_if_full(run: Run, table: Ints) -> None:
    """Only as much is used as is needed, which is quicker. Growing loses most of what it held."""
    if run.nodes >= _KEYS_A_BUCKET * run.slots:
        run.slots = min(max(_GROWTH * run.slots, _FIRST_BUCKETS), len(table))


@helper
def expect(run: Run, table: Ints, key: Ints) -> None:
    """Say that this key will soon be looked up."""
    prefetch(table[_bucket_for(run, key)])


@helper
def adds(run: Run, table: Ints, key: Ints, frame: int) -> bool:
    """Remember the key, unless it is known.

    Half of a full bucket keeps the newest keys. The other half keeps those of the lowest frames,
    which would cost most to search again.
    """
    bucket = table[_bucket_for(run, key)]
    if _slot_of(bucket, key) >= 0:
        return False
    first, second = key[0], key[1] & ~_HEIGHT | min(frame + 1, _HEIGHT)
    for slot in range(_KEYS_A_BUCKET):
        held = bucket[slot, 1] & _HEIGHT
        if held == 0 or held > second & _HEIGHT or 2 * slot >= _KEYS_A_BUCKET:
            bucket[slot, 0], first = first, bucket[slot, 0]
            bucket[slot, 1], second = second, bucket[slot, 1]
        if held == 0:
            break
    return True


@helper
def forget(run: Run, table: Ints, key: Ints) -> None:
    bucket = table[_bucket_for(run, key)]
    slot = _slot_of(bucket, key)
    if slot >= 0:
        bucket[slot, 0] = bucket[slot, 1] = 0


@helper
def _bucket_for(run: Run, key: Ints) -> int:
    return int((key[0] >> 32 & 0x7FFFFFFF) * run.slots >> 31)


@helper
def _slot_of(bucket: Ints, key: Ints) -> int:
    for slot in range(_KEYS_A_BUCKET):
        if bucket[slot, 0] == key[0] and (bucket[slot, 1] ^ key[1]) & ~_HEIGHT == 0:
            return slot
    return -1
