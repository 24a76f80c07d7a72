"""Base classes of arguments and results: snake_case in Python, camelCase on the wire."""

import functools
import json
import re
import types
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)
from pydantic.alias_generators import to_camel
from pydantic.json_schema import SkipJsonSchema

from electroscope.core.docstrings import field_docstring

# With a space, a comma or a bracket, there is no telling whether one item is meant or several.
_ONE_ITEM = re.compile(r"[\w./\\:~*=-]+")


class Model(BaseModel):
    """A result or a part of one. A field that defaults to None is left out while it is None."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
    )

    @model_serializer(mode="wrap")
    def _omit_absent(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        optional = _optional_keys(type(self))
        return {k: v for k, v in serialize(self).items() if v is not None or k not in optional}

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        schema = handler(core_schema)
        properties = handler.resolve_ref_schema(schema).get("properties", {})
        for name, field in cls.model_fields.items():
            if (key := field.alias or name) in properties and (text := field_docstring(cls, name)):
                properties[key]["description"] = text
        return schema

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


@functools.cache
def _optional_keys(model: type[Model]) -> frozenset[str]:
    return frozenset(f.alias or name for name, f in model.model_fields.items() if f.default is None)


class NamedValue(Model):
    """Has a `value` that no key of the app's names."""

    value_name: SkipJsonSchema[str | None] = Field(None, exclude=True)
    """What it is the value of, by which the door tells a secret."""


class Args(Model):
    """A tool's arguments. Null means absent, and JSON text is taken for anything but a string."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _decode(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        decoded, known = _decoded_keys(cls)
        return {
            key: _from_text(value, decoded[key]) if key in decoded else value
            for key, value in given.items()
            if value is not None or key not in known
        }

    def deadline_ms(self) -> float:
        """How long a call with these arguments may take."""
        return 10_000


@functools.cache
def _decoded_keys(model: type[Args]) -> tuple[dict[str, bool], frozenset[str]]:
    """Those that take no text, each with whether it takes a list of texts. And all keys."""
    fields = {f.alias or name: f.annotation for name, f in model.model_fields.items()}
    decoded = {key: _takes_texts(kind) for key, kind in fields.items() if not _takes_text(kind)}
    return decoded, frozenset(fields)


def _takes_texts(annotation: Any) -> bool:
    origin, members = get_origin(annotation), get_args(annotation)
    if origin is list:
        return _takes_text(members[0])
    return origin in (Union, types.UnionType, Annotated) and any(map(_takes_texts, members))


def _takes_text(annotation: Any) -> bool:
    origin, members = get_origin(annotation), get_args(annotation)
    if origin in (Union, types.UnionType):
        return any(_takes_text(member) for member in members)
    if origin is Annotated:
        return _takes_text(members[0])
    return annotation is str or (origin is Literal and isinstance(members[0], str))


def _from_text(value: Any, takes_texts: bool) -> Any:
    if not isinstance(value, str):
        return value
    try:
        return json.loads(value, parse_constant=str)
    except (ValueError, RecursionError):
        return [value] if takes_texts and _ONE_ITEM.fullmatch(value) else value


class Point(Args):
    x: float
    y: float


class Box(Model):
    x: float
    y: float
    width: float
    height: float
