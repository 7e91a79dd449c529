"""`Printer`: the form that makes the PDFs, in a notebook."""

from typing import Any

from ..activities import printer
from ..locales import resolve
from ..materials.order import Which
from .activity import ActivityWidget


class Printer(ActivityWidget):
    """Makes the game, a lesson's worksheet and key, a test or the aids, as PDFs to download.

    `source` is a Deck or a Table whose cards are wanted. The other arguments set the form's first state,
    except `answers=False`, which leaves out the keys and the test. `lesson` is a number, or a
    lesson of your own or its path. `files` holds what was last made, by name.
    """

    def __init__(
        self,
        source: Any = None,
        *,
        lesson: Which | None = None,
        lang: str | None = None,
        paper: str = "A4",
        colour: bool = True,
        large: bool = False,
        seed: int | str | None = None,
        answers: bool = True,
    ) -> None:
        form: dict[str, Any] = {"lesson": lesson, "paper": paper, "colour": colour, "large": large}
        deck = getattr(source, "deck", source)
        self._model = printer.Printer(resolve(lang), deck, seed=seed, answers=answers, **form)
        super().__init__(self._model)

    @property
    def files(self) -> dict[str, bytes]:
        return self._model.files

    def describe(self) -> str:
        return self._model.describe()
