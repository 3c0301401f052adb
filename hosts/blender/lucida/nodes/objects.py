"""What the Object Info node reads."""

from __future__ import annotations

from typing import Any

import bpy

WORD = 0xFFFFFFFF


def jenkins_hash(*keys: int) -> int:
    """His lookup3, of up to three words."""
    words = [(0xDEADBEEF + 4 * len(keys) + 13 + key) & WORD for key in (*keys, 0, 0)[:3]]
    for step, bits in enumerate((14, 11, 25, 16, 4, 14, 24)):
        source, target = words[(step + 1) % 3], (step + 2) % 3
        words[target] = ((words[target] ^ source) - (source << bits | source >> (32 - bits))) & WORD
    return words[2]


def random_of(name: str) -> float:
    """Cycles' random number for an object."""
    key = 0
    for byte in name.encode(errors="surrogateescape"):
        key = (key * 37 + byte) & WORD
    return jenkins_hash(key, 0) / WORD


def object_value(source: bpy.types.Object, name: str) -> Any:
    if name == "random":
        return (random_of(source.name),)
    return {"color": tuple(source.color[:3]), "alpha": source.color[3], "index": float(source.pass_index)}[name]
