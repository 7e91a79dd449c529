"""What an activity's page is made of, as data for web/activity/. Every text in it stays text.

A control sends its `name`, with `of` if it has one, and a value. One that is given no `value` shows the
explorer's option of that name. `art` is a name from `art.names`.
"""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

from ..art.names import name_of
from ..charts.chart import Chart
from ..engine import Hand
from ..locales import lookup, numbers

Part = dict[str, Any]
Maybe = Part | Literal[False] | None
Look = Literal[
    "row",
    "stack",
    "beside",
    "worked",
    "bench",
    "quay",
    "grid",
    "portrait",
    "told",
    "ends",
    "halves",
    "scene",
    "spoken",
]
FormLook = Literal["bar", "spread", "sheet", "entry", "line", "gone", "menu"]  # of web/activity/editor.css

MOST_CARDS = 100
_LOOK_MS = 900


def _part(kind: str, **fields: Any) -> Part:
    return {"part": kind, **{name: value for name, value in fields.items() if value is not None}}


def group(*parts: Maybe, look: Look | FormLook = "row") -> Part:
    """A row wraps, and a "quay" of picture buttons shrinks. Where there is room, "beside" has a narrow last
    part, "worked" one wide enough for a working, and "bench" a narrow first one."""
    # A part keeps its place, and so its focus, while another before it comes and goes.
    return _part("group", look=look, parts=[part or None for part in parts])


def stack(*parts: Maybe) -> Part:
    return group(*parts, look="stack")


def panel(title: str, *parts: Maybe, good: bool = False) -> Part:
    """A framed stack under its title, by which a screen reader tells its controls from their like."""
    return stack(words(title, "heading"), *parts) | {
        "look": "good panel" if good else "panel",
        "label": title,
    }


def fold(label: str, *parts: Maybe) -> Part:
    """Parts that are out of sight until its label is tapped."""
    return _part("fold", label=label, parts=[part or None for part in parts])


def confirmation(asked: str, no: str, yes: str) -> Part:
    """Its buttons are "stay" and "sure". The tap that brought it up cannot press them."""
    return _part("confirmation", parts=[words(asked, "note"), group(button("stay", no), button("sure", yes))])


def hosted(what: str) -> Part:
    """A place that the host fills: in a notebook with the widget of that id, elsewhere with the "game"."""
    return _part("hosted", of=what)


def question(posed: Mapping[str, Any], state: Mapping[str, Any]) -> Part:
    """As web/question/view.js takes them. A page has one."""
    return _part("question", posed=posed, state=state)


def field(name: str, label: str, most: int, *, submit: str = "", lines: int = 1, **more: Any) -> Part:
    """A text of at most so many letters. It is sent with its `submit` button, or else soon after typing.

    With a button and a `draft`, what is being typed is sent under that name.
    """
    return _part("field", name=name, label=label, most=most, submit=submit, lines=lines, **more)


def upload(name: str, label: str, most: int) -> Part:
    """It sends a file as base64. Of a longer one it sends `most` bytes and one more."""
    return _part("upload", name=name, label=label, most=most, value="")


def slider(
    name: str,
    label: str,
    values: range | Mapping[int, str],
    *,
    steps: Sequence[str] | None = None,
    **more: Any,
) -> Part:
    """Over whole numbers, or over some with their words. `steps` names a − and a + button beside it."""
    if isinstance(values, range):
        return _part("slider", name=name, label=label, least=values[0], most=values[-1], steps=steps, **more)
    return _part("slider", name=name, label=label, stops=[*map(list, values.items())], steps=steps, **more)


def choice(
    name: str, label: str, options: Mapping[Any, str], *, art: Sequence[str] | None = None, **more: Any
) -> Part:
    """Buttons of which one is down. With `art` each shows a picture, and its words only if `named`."""
    return _part("choice", name=name, label=label, options=[*map(list, options.items())], art=art, **more)


def menu(name: str, label: str, options: Mapping[Any, str], **more: Any) -> Part:
    """A choice among many, in little room. Its label is only spoken."""
    return _part("menu", name=name, label=label, options=[*map(list, options.items())], **more)


def switch(name: str, label: str, *, art: str | None = None, **more: Any) -> Part:
    return _part("switch", name=name, label=label, art=art, **more)


def button(
    name: str,
    label: str,
    of: Any = None,
    *,
    main: bool = False,
    off: bool = False,
    art: Sequence[str] | None = None,
    look: Literal["pile", "blurred pile", "card"] | None = None,
    small: str | None = None,
) -> Part:
    """A pile's `art` is its face-down card and the one last turned, or "" for none. Its label is spoken."""
    return _part("button", name=name, label=label, of=of, main=main, off=off, art=art, look=look, small=small)


def words(
    text: str, look: Literal["plain", "title", "heading", "muted", "note", "good", "bad"] = "plain"
) -> Maybe:
    return bool(text) and _part("words", text=text, look=look)


def pdf(label: str, file: str, content: bytes) -> Part:
    """The file travels in its link, so it reaches a tablet that is far from the model's disk."""
    return _part("pdf", label=label, file=file, content=b64encode(content).decode())


def markup(html: str) -> Part:
    """HTML that the package wrote, or a notebook's own code. Never a text from a page or a file."""
    return _part("markup", html=html)


def aloud(lang: str) -> dict[str, Any]:
    """For the button that reads a story or a question aloud."""
    return {"label": lookup(lang, "explorer.page")["aloud"], "lang": lang, "formulas": lookup(lang, "aloud")}


def spoken(part: Maybe, said: str, lang: str) -> Part:
    """That part, beside a button that reads `said` aloud."""
    return group(part, _part("aloud", said=said, **aloud(lang)), look="spoken")


def code(source: str) -> Part:
    """A program to read and copy."""
    return _part("code", source=source)


def to_copy(name: str, label: str, text: str, lang: str, *beside: Maybe) -> Part:
    """A text with a button that copies it, and then sends `name` with True. Its label is only spoken."""
    how = {"options": [[True, ""]], "value": False, "words": lookup(lang, "homework.copy")}
    return _part("copy", name=name, label=label, text=text, parts=[*beside], **how)


def tile(title: str, big: str, small: str = "", *, ink: str = "") -> Part:
    """One number under its name, with the `ink` that it has in the chart."""
    return _part("tile", title=title, big=big, small=small, ink=ink)


def chance_tile(title: str, p: Fraction | float, lang: str, *, ink: str = "exact") -> Part:
    """A probability as a percentage, and under it as a fraction (if that is short) and as "1 in N"."""
    forms = [numbers.fraction(p) if isinstance(p, Fraction) else "", numbers.one_in(p, lang)]
    return tile(title, numbers.percent(p, lang), " · ".join(filter(None, forms)), ink=ink)


def tiles(*each: Maybe) -> Part:
    return group(*each, look="grid")


def table(rows: Iterable[Sequence[str]]) -> Part:
    """The first row is the head. What follows a line break in a cell is small."""
    return _part("table", rows=[*map(list, rows)])


def progress(done: int, total: int, label: str) -> Part:
    return _part("progress", done=done, total=total, label=label)


def chart(described: Chart, *, caption: bool = True) -> Part:
    return _part("chart", chart=described.to_data(), caption=caption)


def cards(art: Iterable[str], caption: str = "", *, size: int | None = None) -> Part:
    """Pictures side by side, about `size` pixels wide."""
    shown = [{"art": name} for name in art][:MOST_CARDS]
    return _part("cards", cards=shown, caption=caption, size=size or _size(len(shown)))


def hand(held: Hand, caption: str, *, slowly: object = None) -> Part:
    """Its twins are lettered. Each new value of `slowly` turns it card by card, in `turning_ms`."""
    shown = cards(map(name_of, held), caption)
    place = {card: at for at, card in enumerate(held)}
    families = sorted((each for each in held.families() if len(each) > 1), key=lambda each: place[each[1]])
    for card in shown["cards"]:
        card["single"] = True
    for number, family in enumerate(families):
        letter = chr(ord("A") + number) if len(families) <= 26 else str(number + 1)
        for at in (place[card] for card in family if place[card] < MOST_CARDS):
            # A letter appears on two twins at the moment when the second of them is turned.
            met = max(at, min(place[family[1]], MOST_CARDS))
            shown["cards"][at] |= {"single": False, "letter": letter, "family": number % 6, "met": met}
    return shown if slowly is None else shown | {"slowly": slowly, "step": _step_ms(len(held))}


def turning_ms(count: int) -> int:
    """How long a hand takes to be turned, and looked at."""
    return _step_ms(count) * min(count, MOST_CARDS) + _LOOK_MS


def walk(part: Maybe) -> Iterator[Part]:
    if part:
        yield part
        for inner in part.get("parts", ()):
            yield from walk(inner)


def _size(count: int) -> int:
    return 72 if count <= 6 else 62 if count <= 12 else 48 if count <= 36 else 40


def _step_ms(count: int) -> int:
    return min(550, 4000 // min(count, MOST_CARDS))
