"""The library's description of its kinds, types and parameters."""

import json
from dataclasses import dataclass, fields
from typing import Any


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    """Such as "number", "color" or "reference"; lucida.h lists them all."""
    accepts: str
    help: str
    required: bool
    textured: bool
    """Whether a texture node may stand in for the value."""
    default: Any = None
    minimum: float | None = None
    maximum: float | None = None
    choices: list[str] | None = None
    target: str | None = None
    """The kind of node that a reference points to."""
    components: int | None = None
    """How many of a list of floats belong together."""


@dataclass(frozen=True)
class Type:
    name: str
    help: str
    parameters: dict[str, Parameter]


@dataclass(frozen=True)
class Kind:
    name: str
    single: bool
    """Whether a scene has exactly one."""
    default_type: str | None
    types: dict[str, Type]


def parse_kinds(text: str) -> dict[str, Kind]:
    """Reads what describe_types gives, passing over the keys that a later library adds."""
    known = [field.name for field in fields(Parameter)]

    def parse_type(entry: dict[str, Any]) -> Type:
        parameters = [Parameter(**{key: item[key] for key in known if key in item}) for item in entry["parameters"]]
        return Type(entry["name"], entry["help"], {parameter.name: parameter for parameter in parameters})

    return {
        kind["name"]: Kind(
            kind["name"],
            kind["single"],
            kind["default_type"],
            {entry["name"]: parse_type(entry) for entry in kind["types"]},
        )
        for kind in json.loads(text)
    }
