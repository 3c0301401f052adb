"""`scene.lucida`: properties that are made from the library's schemas.

Each shows its value from Cycles, or else the library's default, until the user sets it. Only then is anything stored
in the file, in a hidden twin of the property.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import bpy

from .binding import Kind, Parameter
from .from_cycles import FROM_CYCLES

# These follow from the scene and from Blender's own settings.
_NOT_SHOWN = {
    "size",
    "pixel_aspect",
    "transparent",
    "crop_offset",
    "crop_size",
    "passes",
    "view",
    "frame_rate",
    "quick_bvh",
}
_LARGEST = {"integer": 2**31 - 1, "number": 3e38}
_VECTOR_SIZES = {"pair": 2, "vector": 3, "color": 3}
_TYPES = {"boolean", "choice", *_LARGEST, *_VECTOR_SIZES}

_classes: list[type] = []


def register(kinds: Mapping[str, Kind]) -> None:
    render, film = (kinds[kind].types[kind].parameters for kind in ("render", "film"))
    groups = {
        "render": render.values(),
        "film": film.values(),
        "viewport": [render["samples"], render["noise"], film["denoise"]],
        **{f"integrator_{name}": schema.parameters.values() for name, schema in kinds["integrator"].types.items()},
    }
    helps = {name: schema.help for name, schema in kinds["integrator"].types.items()}
    pointers = {
        name: bpy.props.PointerProperty(type=_group_class(name, parameters, helps))
        for name, parameters in groups.items()
        if parameters
    }
    bpy.types.Scene.lucida = bpy.props.PointerProperty(type=_register_class("scene", pointers))

    def update_passes(_: bpy.types.PropertyGroup, context: bpy.types.Context) -> None:
        context.view_layer.update_render_passes()

    passes = {
        name: bpy.props.BoolProperty(name=name.title(), description=meaning, update=update_passes)
        for name, meaning in (
            ("direct", "The light after one bounce"),
            ("indirect", "The light after more than one bounce"),
            ("variance", "The variance of each pixel's colour"),
        )
    }
    bpy.types.ViewLayer.lucida = bpy.props.PointerProperty(type=_register_class("layer", passes))


def unregister() -> None:
    del bpy.types.Scene.lucida
    del bpy.types.ViewLayer.lucida
    while _classes:
        bpy.utils.unregister_class(_classes.pop())


def values(group: bpy.types.PropertyGroup) -> dict[str, Any]:
    """What the library is given."""
    shown = {name: getattr(group, name) for name in group.parameters if has_value(group, name)}
    return {name: value if isinstance(value, int | float | str) else tuple(value) for name, value in shown.items()}


def integrator_group(scene: bpy.types.Scene) -> bpy.types.PropertyGroup | None:
    return getattr(scene.lucida, f"integrator_{scene.lucida.render.integrator}", None)


def is_own(group: bpy.types.PropertyGroup, name: str) -> bool:
    """Whether the user has set it."""
    return bool(group.is_property_set(_twin(name)))


def has_value(group: bpy.types.PropertyGroup, name: str) -> bool:
    """A parameter without a default is left out until the user sets it."""
    follows_cycles = name in group.from_cycles and hasattr(group.id_data, "cycles")
    return follows_cycles or group.parameters[name].default is not None or is_own(group, name)


def reset(group: bpy.types.PropertyGroup, name: str) -> None:
    group.property_unset(_twin(name))
    group.id_data.update_tag()


def _label(name: str) -> str:
    """A word without a vowel, such as bdpt, is an abbreviation."""
    return " ".join(word.title() if set(word) & set("aeiouy") else word.upper() for word in name.split("_"))


def _twin(name: str) -> str:
    return f"own_{name}"


def _register_class(name: str, properties: Mapping[str, Any], **attributes: Any) -> type:
    made = type(f"LUCIDA_PG_{name}", (bpy.types.PropertyGroup,), {"__annotations__": dict(properties), **attributes})
    bpy.utils.register_class(made)
    _classes.append(made)
    return made


def _group_class(group: str, parameters: Iterable[Parameter], helps: Mapping[str, str]) -> type:
    is_integrator = group.startswith("integrator_")
    shown = {
        each.name: each for each in parameters if each.type in _TYPES and (is_integrator or each.name not in _NOT_SHOWN)
    }
    from_cycles = FROM_CYCLES.get(group, {})
    properties = {}
    for name, parameter in shown.items():
        make, options = _property_type(parameter, helps if name == "integrator" else {})
        properties[_twin(name)] = make(**options, options={"HIDDEN"})
        properties[name] = make(
            **options,
            name=_label(name),
            description=parameter.help.removesuffix("."),
            get=_getter(parameter, from_cycles.get(name), options["default"]),
            set=_setter(parameter),
            update=lambda group, _: group.id_data.update_tag(),
        )
    return _register_class(group, properties, parameters=shown, from_cycles=from_cycles)


def _property_type(parameter: Parameter, helps: Mapping[str, str]) -> tuple[Callable[..., Any], dict[str, Any]]:
    default = parameter.default
    if parameter.type == "boolean":
        return bpy.props.BoolProperty, {"default": bool(default)}
    if parameter.choices:
        items = [
            (choice, _label(choice), helps.get(choice, "").removesuffix("."), _number_of(choice))
            for choice in parameter.choices
        ]
        return bpy.props.EnumProperty, {"items": items, "default": default or parameter.choices[0]}
    low, high = _range(parameter)
    start = min(max(0, low), high)
    if size := _VECTOR_SIZES.get(parameter.type):
        subtype = "COLOR" if parameter.type == "color" else "NONE"
        options = {"size": size, "subtype": subtype, "default": default or [start] * size}
        return bpy.props.FloatVectorProperty, {"min": low, "max": high, **options}
    make = bpy.props.IntProperty if parameter.type == "integer" else bpy.props.FloatProperty
    return make, {"min": low, "max": high, "default": type(low)(start if default is None else default)}


def _range(parameter: Parameter) -> tuple[Any, Any]:
    largest = _LARGEST.get(parameter.type, _LARGEST["number"])
    low = -largest if parameter.minimum is None else max(parameter.minimum, -largest)
    high = largest if parameter.maximum is None else min(parameter.maximum, largest)
    return type(largest)(low), type(largest)(high)


def _number_of(choice: str) -> int:
    """A file holds a menu's choice as a number, which must not change when the library gains a choice."""
    return zlib.crc32(choice.encode()) & 0x7FFFFF


def _getter(parameter: Parameter, from_cycles: Callable[[Any], Any] | None, default: Any) -> Callable[[Any], Any]:
    low, high = _range(parameter)

    def get(group: bpy.types.PropertyGroup) -> Any:
        value = default
        if is_own(group, parameter.name):
            value = getattr(group, _twin(parameter.name))
        elif from_cycles and hasattr(group.id_data, "cycles"):
            value = from_cycles(group.id_data.cycles)
        if parameter.choices:
            return _number_of(value or default)
        return min(max(value, low), high) if parameter.type in _LARGEST else value

    return get


def _setter(parameter: Parameter) -> Callable[[Any, Any], None]:
    choices = {_number_of(choice): choice for choice in parameter.choices or ()}

    def set_own(group: bpy.types.PropertyGroup, value: Any) -> None:
        setattr(group, _twin(parameter.name), choices[value] if choices else value)

    return set_own
