"""A lesson on one learner's screen, a step at a time: on a room's tablet, or on the site."""

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from html import escape
from itertools import compress
from typing import Any

from ..art.names import name_of
from ..course.cells import deck_named
from ..course.lesson import Lesson
from ..course.step import Step
from ..course.work import Memory, Store
from ..engine import Deck
from ..locales import Refusal, lookup, text
from . import parts
from .asking import Asking
from .exercises import Exercises
from .explorer import Explorer, Learner
from .paged import Paged
from .parts import Maybe
from .posing import Message
from .steps import activity_of

Told = str | tuple[str, int | None]  # a step by its name, or with a place too one exercise of its set


class LessonPage(Paged):
    """All that the learner does is in their store, so another `LessonPage` on that store carries on.

    The game is the host's, which draws it in the part "game" and gives its hands through the learner.
    """

    last_words = "lesson.end"

    def __init__(self, lesson: Lesson, learner: Learner) -> None:
        super().__init__(learner.lang)
        self.lesson = lesson
        self.classmates: Callable[[], Iterable[Store]] = tuple  # for a host that has a class
        self.store: Store = Memory() if learner.store is None else learner.store
        self._learner = replace(learner, store=self.store)
        self._open: Sequence[int] = range(len(lesson.steps))
        self._told: Container[Told] | None = None
        self._activities: dict[str, Any] = {}
        self.place, self.finished = progress_in(lesson, self.store)

    @property
    def at(self) -> Step:
        return self.lesson.steps[self.place]

    def lead(self, places: Sequence[int], told: Container[Told] | None = None) -> None:
        """Open only these steps. With `told`, only the answers of the steps named there are revealed."""
        self._open, self._told = places, told
        if self.place not in places:
            self.do_go(places[0])

    def activity(self, step: Step) -> Any:
        if step.name not in self._activities:
            learner = replace(self._learner, seed=f"{self._learner.seed} {step.name}")
            if game := self.lesson.game_before(step):
                learner = _at_the_table(game, learner)
            made = self._activities[step.name] = activity_of(step, learner)
            if isinstance(made, Explorer):
                # Only now, so that everybody is asked the same question whatever they were dealt.
                made.learner.hands = list if step.deck else self._learner.hands
                made.learner.classmates = lambda: [
                    each for each in results_in(step, self.classmates()) if each is not None
                ]
                with suppress(Refusal, LookupError, TypeError, ValueError, AttributeError):
                    made.restore(self.store.recall(f"work {step.name}")["saved"])
        return self._activities[step.name]

    def reload(self) -> None:
        self._activities.clear()
        self.place, self.finished = progress_in(self.lesson, self.store)
        self.lead(self._open, self._told)

    def handle(self, message: Mapping[str, Any]) -> Message | None:
        step = self.at
        reply = super().handle(message)
        activity = self.activity(step)
        if isinstance(activity, Explorer) and not activity.busy and _is_done(activity):
            self._keep(f"work {step.name}", {"saved": activity.saved(), "result": activity.result()})
        if _is_done(activity) if activity else step != self.at:
            self.finished.add(step.name)
        if self.at is self.lesson.steps[-1] and not self.activity(self.at):
            self.finished.add(self.at.name)  # there is no Next to leave it by
        self._keep_place()
        return reply

    def do_go(self, place: int) -> None:
        self.place = place
        self._keep_place()

    do_next = do_back = do_go

    def whole_page(self) -> Sequence[Maybe]:
        step, activity = self.at, self.activity(self.at)
        if isinstance(activity, Asking):
            activity.told = None if self._told is None else step.name in self._told
        if isinstance(activity, Exercises):
            places = range(len(activity.attempts))
            activity.told_of = [n for n in places if (step.name, n) in (self._told or ())]
        shown = self.inside(step.name, activity) if activity else step.kind == "game" and parts.hosted("game")
        told = step_page(self.lesson, self.place, self.lang, shown, self._buttons())
        return [len(self._open) > 1 and self._trail(), told]

    def _trail(self) -> Maybe:
        done = [self.lesson.steps[place].name in self.finished for place in self._open]
        options = {place: label_of(self.lesson, place, self.lang) for place in self._open}
        for place in compress(self._open, done):
            options[place] = self.say("lesson.done", step=options[place])
        trail = parts.choice("go", self.say("lesson.steps"), options, value=self.place, done=done)
        return trail | {"part": "trail"}

    def _buttons(self) -> Maybe:
        if len(self._open) == 1:
            return None
        here, activity = self._open.index(self.place), self.activity(self.at)
        earlier, later = self._open[:here], self._open[here + 1 :]
        end = self.last_words if self.place == len(self.lesson.steps) - 1 else "lesson.end_of_range"

        def to(name: str, place: int, main: bool = False) -> Maybe:
            """It names its step, so that a second tap cannot go on by another."""
            return parts.button(name, self.say(f"lesson.{name}"), place, main=main) | {"move": name}

        onward = to("next", later[0], not activity or _is_done(activity)) if later else None
        back = to("back", earlier[-1]) if earlier else None
        return parts.group(back, onward or parts.words(self.say(end), "muted"), look="ends")

    def _keep_place(self) -> None:
        self._keep(f"lesson {self.lesson.name}", {"at": self.at.name, "done": sorted(self.finished)})

    def _keep(self, key: str, value: Any) -> None:
        (wanted := Memory()).remember(key, value)
        if self.store.recall(key) != wanted[key]:
            self.store.remember(key, value)


def progress_in(lesson: Lesson, store: Store) -> tuple[int, set[str]]:
    """Where the learner is, and the names of the steps that they have done."""
    with suppress(LookupError, TypeError):
        saved, names = store.recall(f"lesson {lesson.name}"), [step.name for step in lesson.steps]
        return names.index(saved["at"]) if saved["at"] in names else 0, {*map(str, saved["done"])}
    return 0, set()


def results_in(step: Step, stores: Iterable[Store]) -> list[Any]:
    """Each learner's `result` in that step's explorer, or None."""
    kept = (store.recall(f"work {step.name}") for store in stores)
    return [each.get("result") if isinstance(each, dict) else None for each in kept]


def heading_of(lesson: Lesson, place: int, lang: str) -> str:
    """That of the step's part, which may have begun earlier. Before the first, the lesson's title."""
    part = next((step.part for step in reversed(lesson.steps[: place + 1]) if step.part), "")
    named = lookup(lang, "lesson.part") | lookup(lang, "lesson.part_with_controls")
    named |= lookup(lang, "homework.part")
    return str(named[part]) if part else lesson.title(lang)


def label_of(lesson: Lesson, place: int, lang: str) -> str:
    return text(
        lang, "lesson.step", n=place + 1, total=len(lesson.steps), name=heading_of(lesson, place, lang)
    )


def step_page(lesson: Lesson, place: int, lang: str, *below: Maybe) -> Maybe:
    """A step's heading and story, over those parts. It is the same on a tablet and on the projector."""
    step = lesson.steps[place]
    story = story_html(step, lang)
    if place == 0 and step.kind == "story":
        twins = Deck.standard().families[5 * (lesson.number or 0) % 24]
        below = (parts.cards(map(name_of, twins), size=104), *below)
    about = {"of": step.name, "step": place, "kind": step.kind, "heading": heading_of(lesson, place, lang)}
    return {
        "part": "step",
        **about,
        "story": story,
        "aloud": parts.aloud(lang),
        "parts": [part or None for part in below],
    }


def story_html(step: Step, lang: str) -> str:
    """The course's words may have **bold**, and a box that starts with "> ". A teacher's are plain."""
    blocks = []
    for block in filter(None, re.split(r"\n\s*\n", step.words("text", lang).strip())):
        if "text" in step.written:
            blocks.append(f"<p>{escape(block)}</p>")
        elif block.startswith(">"):
            lines = filter(None, (line.lstrip("> ") for line in block.splitlines()))
            blocks.append(f"<blockquote>{''.join(map(_paragraph, lines))}</blockquote>")
        else:
            blocks.append(_paragraph(block))
    return "".join(blocks)


def _paragraph(words: str) -> str:
    return "<p>" + re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(words)) + "</p>"


def _at_the_table(game: Step, learner: Learner) -> Learner:
    """A host that has dealt something else than the step says has told the learner so."""
    deck = learner.deck or deck_named(game.deck or "standard").value
    return replace(learner, deck=deck, hands=list, players=learner.players or seats_of(game, deck))


def seats_of(game: Step, deck: Deck | None = None) -> int:
    deck = deck or deck_named(game.deck or "standard").value
    return int(game.options.get("players") or max(2, min(4, deck.max_players)))


def _is_done(activity: Any) -> bool:
    if isinstance(activity, Explorer):
        return not activity.locks or any(lock.locked for lock in activity.locks.values())
    return bool(activity.done)
