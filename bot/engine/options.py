"""A handler's parameters as its command's options, and the way back from typed options to arguments."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import create_model
from pydantic.fields import FieldInfo

from rules.model import Form, parse


@dataclass(frozen=True)
class Option:
    """Goes in a parameter's `Annotated`. Where there is only a description, the string alone does."""

    description: str = ""
    suggest: Callable[[Any], Any] | None = None
    """Its autocomplete, which is given the same context as the handler."""
    several: bool = False
    """Whether it is a list with commas."""
    longest: int | None = None
    gm_only: bool = False
    required: bool = False
    type: Any = None
    """What Discord asks for, if that is not the parameter's own type."""


def _bare(annotation: Any) -> Any:
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return _bare(next(part for part in get_args(annotation) if part is not NoneType))
    return annotation


def _option(field: FieldInfo, own: Option | None) -> Option:
    option = own or next((item for item in field.metadata if isinstance(item, Option)), Option())
    return replace(
        option,
        description=option.description or next(item for item in field.metadata if isinstance(item, str)),
        required=option.required or field.is_required(),
        type=option.type or _bare(field.annotation),
    )


class Parameters:
    """Each is one option, or else a `Form` whose fields are. A dict in a form's `Annotated` adds to its fields."""

    def __init__(self, parameters: list[inspect.Parameter]) -> None:
        self._forms: dict[str, type[Form]] = {
            one.name: _bare(one.annotation) for one in parameters if hasattr(_bare(one.annotation), "model_fields")
        }
        plain: dict[str, Any] = {
            one.name: (one.annotation, ... if one.default is one.empty else one.default)
            for one in parameters
            if one.name not in self._forms
        }
        self._plain = create_model("Options", __base__=Form, **plain)
        self.options: dict[str, Option] = {}
        for one in parameters:
            if form := self._forms.get(one.name):
                own = get_args(one.annotation)[1] if get_args(one.annotation) else {}
                self.options |= {name: _option(field, own.get(name)) for name, field in form.model_fields.items()}
            else:
                self.options[one.name] = _option(self._plain.model_fields[one.name], None)

    def arguments(self, typed: Mapping[str, object]) -> dict[str, Any]:
        """An option that this handler lacks is refused as the other game's."""
        left = dict(typed)
        forms = {
            name: parse(form, {field: left.pop(field) for field in form.model_fields if field in left})
            for name, form in self._forms.items()
        }
        return forms | vars(parse(self._plain, left))
