"""Text and arrays on their way to and from the library."""

import ctypes
import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .abi import Array, Element
from .errors import InputError

Path = str | os.PathLike[str]

_DTYPES: dict[int, type] = {
    Element.NONE: np.uint8,
    Element.BOOL: np.bool_,
    Element.INT32: np.int32,
    Element.UINT32: np.uint32,
    Element.INT64: np.int64,
    Element.FLOAT32: np.float32,
    Element.FLOAT64: np.float64,
    Element.TEXT: np.uint8,
    Element.NODE: np.uint64,
    Element.BYTE: np.uint8,
}
_NUMBERS: dict[object, int] = {np.dtype(_DTYPES[element]): element for element in range(Element.BOOL, Element.TEXT)}
_WIDEST = {"i": np.int64, "u": np.int64, "f": np.float64}


def encode(text: Path) -> bytes:
    """Bytes of a file name that are not UTF-8 pass through, as they do elsewhere in Python."""
    encoded = os.fspath(text).encode("utf-8", "surrogateescape")
    if b"\0" in encoded:
        raise InputError(f"{text!r} has a zero byte in it")
    return encoded


def encode_optional(text: str | None) -> bytes | None:
    return None if text is None else encode(text)


def decode(text: bytes | None) -> str:
    return (text or b"").decode("utf-8", "surrogateescape")


def as_numbers(parameter: str, value: object) -> tuple[int, NDArray[Any]]:
    """The element type and the array to pass. An array that the library can read as it is is not copied."""
    try:
        array = np.ascontiguousarray(value)
        if array.dtype not in _NUMBERS:
            array = array.astype(_WIDEST[array.dtype.kind])
    except (KeyError, ValueError):
        raise InputError(f"{parameter} cannot be set to this {type(value).__name__}: it is not numbers") from None
    return _NUMBERS[array.dtype], array


def borrow(address: int | None, count: int, dtype: type) -> NDArray[Any]:
    """A view of lent memory, which the next call may take back."""
    if not address or not count:
        return np.empty(0, dtype)
    memory = (ctypes.c_char * (count * np.dtype(dtype).itemsize)).from_address(address)
    return np.frombuffer(memoryview(memory), dtype)


def copy_of(array: Array) -> NDArray[Any]:
    return borrow(array.data, array.count, _DTYPES[array.element]).copy()
