"""Records that numba and mypy both understand.

A record is declared as a class with annotations, which is all that mypy sees. The class is never
instantiated: at run time a record is a numpy one, laid out from those annotations.
"""

from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

Record = TypeVar("Record")
Record_co = TypeVar("Record_co", covariant=True)

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float32]
# A field is annotated with its type, its numpy type, and its shape if it is an array.
Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Int64 = Annotated[int, np.int64]
Flag = Annotated[bool, np.bool_]


class Records(Protocol[Record_co]):
    """An array of records."""

    def __getitem__(self, index: int, /) -> Record_co: ...

    def __len__(self) -> int: ...


@cache
def dtype_of(kind: type) -> np.dtype[np.void]:
    hints = get_type_hints(kind, include_extras=True)
    layout = np.dtype([(name, *hint.__metadata__) for name, hint in hints.items()], align=True)
    return np.dtype((np.record, layout))  # so that Python too reads the fields as attributes


def new_record(kind: type[Record]) -> Record:
    """One with every field zero."""
    return cast(Record, np.zeros(1, dtype_of(cast(type, kind)))[0])


def copy_of(record: Record) -> Record:
    return cast(Record, cast(np.void, record).copy())


def room_for(kind: type[Record], count: int) -> Records[Record]:
    """Records that have yet to be written. Their memory costs nothing until they are."""
    return cast(Records[Record], np.empty(count, dtype_of(cast(type, kind))))
