"""The fields of a teacher's file, read one at a time. Whatever is wrong is a `Slip`, which has its place."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from ..locales import BadInput, Refusal, explain, text

_UNPRINTED = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")
_NO_LETTER = re.compile("[\ud800-\udfff\ufffe\uffff]")


class Slip(BadInput):
    """`step` counts from 0. `cause` is the sentence without the place, to show beside the field."""

    def __init__(self, key: str, lang: str, *, step: int | None = None, field: str = "", **details: object):
        self.step, self.field = step, field
        self.is_unfinished = key == "needed"
        self.cause = _NO_LETTER.sub("\ufffd", text(lang, f"own.slip.{key}", **details))
        place = ("step_" if step is not None else "") + ("field" if field else "whole")
        super().__init__(f"own.place.{place}", lang, n=(step or 0) + 1, field=field, cause=self.cause)

    @classmethod
    def of(cls, refusal: Refusal, lang: str, step: int | None, field: str) -> "Slip":
        return cls("other", lang, step=step, field=field, cause=explain(refusal, lang))


def cleaned(words: str) -> str:
    """With nothing that a page, a PDF or UTF-8 cannot hold."""
    return _NO_LETTER.sub("\ufffd", _UNPRINTED.sub(" ", re.sub("\r\n?", "\n", words)))


class Fields:
    def __init__(self, data: Mapping[str, Any], lang: str, step: int | None = None) -> None:
        self.data, self.lang, self.step = data, lang, step

    def slip(self, field: str, why: str, **details: object) -> Slip:
        return Slip(why, self.lang, step=self.step, field=field, **details)

    def wrong(self, field: str, why: str, **details: object) -> Slip:
        if field not in self.data:
            return self.slip(field, "needed")
        return self.slip(field, why, given=_brief(self.data[field]), **details)

    def only(self, *known: str) -> None:
        for field in self.data:
            if field not in known:
                raise self.slip("", "unknown", given=_brief(field), known=", ".join(known))

    def name(self) -> str:
        """It cannot be taken for a name of the course, nor for that of a notebook's own cells."""
        name = self.data.get("name")
        if not (isinstance(name, str) and re.fullmatch("[a-z][a-z0-9]{7,31}", name)):
            raise self.wrong("name", "name")
        return name

    def whole(self, field: str, least: int, most: int) -> int:
        number = self.data.get(field)
        number = int(number) if isinstance(number, float) and number.is_integer() else number
        if type(number) is not int or not least <= number <= most:
            raise self.wrong(field, "whole", least=least, most=most)
        return number

    def among(self, field: str, allowed: Sequence[Any]) -> Any:
        for value in allowed:
            if type(value) is type(self.data.get(field)) and value == self.data.get(field):
                return value
        raise self.wrong(field, "among", known=", ".join(map(json.dumps, allowed)))

    def text(self, field: str, most: int, *, needed: bool = False) -> str:
        words = self.data.get(field, "")
        if not isinstance(words, str):
            raise self.wrong(field, "text")
        if len(words := cleaned(words).strip()) > most:
            raise self.slip(field, "long", most=most, has=len(words))
        if needed and not words:
            raise self.slip(field, "needed")
        return words

    def line(self, field: str, most: int, *, needed: bool = False) -> str:
        return " ".join(self.text(field, most, needed=needed).split())

    def listed(self, field: str, least: int, most: int) -> list[Any]:
        items = self.data.get(field, [])
        if not isinstance(items, list):
            raise self.wrong(field, "list")
        if least and not items:
            raise self.slip(field, "needed")
        if not least <= len(items) <= most:
            raise self.slip(field, "count", least=least, most=most, has=len(items))
        return items

    def each(self, field: str, least: int, most: int) -> "list[Fields]":
        """Each item of a list, to read under the list's own name."""
        return [Fields({field: item}, self.lang, self.step) for item in self.listed(field, least, most)]

    def distinct(self, field: str, items: list[Any]) -> list[Any]:
        for place, item in enumerate(items):
            if item in items[:place]:
                raise self.slip(field, "twice", given=item)
        return items

    def inside(self, field: str) -> "Fields":
        if not isinstance(inner := self.data.get(field, {}), dict):
            raise self.wrong(field, "table")
        return Fields(inner, self.lang, self.step)


def _brief(value: object) -> str:
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    return f"{json.dumps(value, ensure_ascii=False):.40}"
