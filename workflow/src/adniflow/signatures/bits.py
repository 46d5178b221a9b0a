"""Sets as 64-bit words, and the machine instructions that kernels use on them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

Words = NDArray[np.uint64]
ZERO, ONE = np.uint64(0), np.uint64(1)


def pack(bits: NDArray[np.bool_]) -> Words:
    """Pack each row into words."""
    packed = np.zeros((len(bits), -(-bits.shape[1] // 64) * 8), dtype=np.uint8)
    packed[:, : -(-bits.shape[1] // 8)] = np.packbits(bits, axis=1, bitorder="little")
    return packed.view(np.uint64)


def unpack(words: Words, width: int) -> NDArray[np.bool_]:
    return np.unpackbits(words.view(np.uint8), axis=1, count=width, bitorder="little").view(bool)


def _instruction(signature: Any, emit: Callable[[Any, Any], Any]) -> Any:
    def typed(_context: Any, _value: Any) -> Any:
        return signature, lambda _context, builder, _signature, given: emit(builder, given[0])

    return intrinsic(typed)


# The number of set bits; the position of the lowest; the word for a position, modulo 64.
count = _instruction(types.int64(types.uint64), lambda builder, word: builder.ctpop(word))
lowest = _instruction(
    types.int64(types.uint64),
    lambda builder, word: builder.ctpop(
        builder.and_(builder.not_(word), builder.sub(word, word.type(1)))
    ),
)
bit = _instruction(
    types.uint64(types.int64),
    lambda builder, at: builder.shl(at.type(1), builder.and_(at, at.type(63))),
)
