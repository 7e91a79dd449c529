"""A refusal for an argument of the wrong kind, found from the function's own annotations.

They are read only after a call has failed, so whatever quacks like the right kind still works, and an
error that no argument explains is left as it is.
"""

import inspect
import reprlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import wraps
from numbers import Integral, Real
from types import UnionType
from typing import Any, ParamSpec, SupportsFloat, TypeVar, Union, get_args, get_origin

from . import BadInput, Refusal, resolve, speaking

P = ParamSpec("P")
R = TypeVar("R")

# For an annotation: what passes for it, and its name in the catalogue.
_KINDS: dict[object, tuple[type, str]] = {
    int: (Integral, "whole"),
    float: (Real, "number"),
    SupportsFloat: (SupportsFloat, "number"),
    str: (str, "text"),
    Mapping: (Mapping, "dictionary"),
    Sequence: (Collection, "list"),
    Iterable: (Iterable, "list"),
}


class WrongKind(BadInput, TypeError):
    """An argument such as a number where a list belongs."""


def explaining(function: Callable[P, R]) -> Callable[P, R]:
    """The same function, which refuses in its `lang` and names the argument that it failed on."""

    @wraps(function)
    def explained(*args: P.args, **kwargs: P.kwargs) -> R:
        with calling(function, args, kwargs):
            return function(*args, **kwargs)

    return explained


@contextmanager
def calling(function: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]) -> Iterator[None]:
    """`explaining`, for a block that makes the call."""
    lang = kwargs.get("lang")
    with nullcontext() if lang is None else speaking(resolve(lang)):
        try:
            yield
        except (TypeError, ValueError, AttributeError, LookupError) as error:
            if not isinstance(error, Refusal) and (refusal := _misfit(function, args, kwargs)):
                raise refusal from error
            raise


def _misfit(function: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]) -> Refusal | None:
    signature = inspect.signature(function)
    try:
        given = signature.bind(*args, **kwargs).arguments
    except TypeError:
        return None  # Python's own sentence names the missing or unknown argument
    for name, value in given.items():
        parameter = signature.parameters[name]
        if parameter.annotation is parameter.empty or parameter.kind.name.startswith("VAR"):
            continue
        wanted = _options(parameter.annotation)
        if not any(_fits(value, option) for option in wanted):
            kind = get_origin(wanted[0]) or wanted[0]
            inside = kind in (Sequence, Iterable) and _fits(value, kind)
            reason = "inside" if inside else _KINDS[kind][1] if kind in _KINDS else "other"
            details = {"name": name, "given": reprlib.repr(value), "kind": getattr(kind, "__name__", kind)}
            return WrongKind(f"arguments.{reason}", **details)
    return None


def _options(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _fits(value: object, annotation: Any) -> bool:
    kind = get_origin(annotation) or annotation
    try:
        if not isinstance(value, _KINDS[kind][0] if kind in _KINDS else kind):
            return False
    except TypeError:
        return True  # Any, a Literal or a name in quotes: it cannot be checked
    if kind in (Sequence, Iterable) and isinstance(value, str):
        return False
    if kind in (Sequence, Iterable) and isinstance(value, list | tuple) and get_args(annotation):
        options = _options(get_args(annotation)[0])
        return all(any(_fits(item, option) for option in options) for item in value)
    return True
