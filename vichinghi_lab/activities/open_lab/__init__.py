"""Open lab: a question of the learner's own, guessed at, tried and then counted."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from ...charts import bags as charts
from ...charts.chart import Chart
from ...locales import numbers, speaking
from ...maths import simulate
from .. import parts
from ..explorer import SWITCH, Explorer, Job, Learner
from ..parts import Maybe
from ..prediction import Prediction
from . import builder, edits
from .events import OF_LIKES
from .problem import Problem, problem_of
from .program import python
from .reckoning import MOST_COUNTED, Reckoning
from .views import VIEWS, answer_view, for_the_wall, verdict, wall_table
from .wording import phrase, quantity_name, sentence

_BATCHES = (1, 10, 100, 1_000, 10_000)
_ENOUGH = 1_000  # trials, after which the exact answer appears
_MOST_AT_ONCE = 1_000_000
_SLICE = 2_500  # items drawn
_STEPS = 10


class OpenLab(Explorer):
    """Build a question about dice, coins, an urn, cards, a lottery or vikings. Guess, try it, then count.

    `problem` is the question to open on: an example's name, such as "ambo", or plain data, such as
    {"bag": "dice", "draws": 4, "event": [{"of": "six", "is": "at_least", "n": 1}]}. `exact=True` shows the
    answer from the start, and `view` how: "space", "tree", "table" or "working".
    """

    options = ("problem", "exact", "view")
    public = ("draw",)
    problem: dict[str, Any]
    exact: bool
    view: str

    def __init__(
        self,
        learner: Learner,
        *,
        problem: Mapping[str, Any] | str | None = None,
        exact: bool = False,
        view: str = "space",
    ) -> None:
        super().__init__(learner)
        self._building, self._exact_at_first, self._runs = problem is None, bool(exact), 0
        self._first_sample: float | None = None
        self.set("problem", ("twins" if learner.deck else "six") if problem is None else problem)
        self.set("view", view)
        self._first = self.problem
        self.changed("problem")

    def allowed(self, option: str) -> Sequence[Any]:
        return SWITCH if option == "exact" else VIEWS

    def checked(self, option: str, value: Any) -> Any:
        with speaking(self.lang):
            return (
                problem_of(value, self.deck).to_data()
                if option == "problem"
                else super().checked(option, value)
            )

    def changed(self, option: str) -> None:
        if option == "problem":
            self._pose(problem_of(self.problem, self.deck))

    def _pose(self, asked: Problem) -> None:
        self._asked, self.problem, self.exact = asked, asked.to_data(), self._exact_at_first
        self._count = count = Reckoning(asked)
        count.advance()
        self.do_clear()
        between = (self._span[0], self._span[-1]) if asked.quantity else None
        truth = None if count.too_large else lambda: count.finish().answer or Fraction(0)
        faces = sorted(str(item.like) for item in asked.bag.items) if asked.name == "vikings" else ()
        self.ask(
            Prediction.of(sentence(asked, self.lang), self.lang, truth, between=between),
            (self.problem, faces),
        )

    @property
    def _span(self) -> range:
        """The values that a quantity is charted over."""
        what = self._asked.quantity.what if self._asked.quantity else "count"
        span = self._asked.span(what)
        return range(1, span.stop) if what in OF_LIKES else span

    def restart(self) -> None:
        self._building, self.exact = self._building and self.guess is None, self._exact_at_first
        self.do_clear()

    def draw(self, trials: int = 1) -> None:
        """Make that many more trials, as the buttons do but with no slow motion."""
        trials = self.whole("trials", trials, 1, _MOST_AT_ONCE)
        self.finish()
        self.do_draw(trials)
        self.finish()

    @property
    def data(self) -> dict[str, Any]:
        """`counts` and `exact` go by the quantity's value, or by 0 and 1 for an event, under the condition.
        The two values are of the event's probability, or of the quantity's mean."""
        answer, sample = self._count.finish().answer, self._sample
        return {
            "problem": self.problem,
            "sentence": sentence(self._asked, self.lang),
            "python": python(self._count, self.lang),
            "trials": self._trials,
            "counts": dict(sorted(self._tally.items())),
            "exact": {int(value): float(p) for value, p in self._count.law.items()},
            "sample_value": None if sample is None else float(sample),
            "exact_value": None if answer is None else float(answer),
            "guess": None if self.guess is None else float(self.guess),
        }

    # The counting goes on beside the jobs, since stopping those must not lose it.

    @property
    def wait(self) -> int | None:
        return super().wait if self._count.done or self.busy else 0

    def step(self) -> None:
        if not self._count.done:
            self._count.advance()
        super().step()

    def finish(self) -> None:
        self._count.finish()
        super().finish()

    # The question.

    def do_building(self) -> None:
        self._building = not self._building

    def do_build(self, of: str, value: Any) -> None:
        self._take(edits.built(self._asked, of, value))

    def do_extend(self, of: str) -> None:
        self._take(edits.extended(self._asked, of))

    def do_unbuild(self, of: str) -> None:
        self._take(edits.reduced(self._asked, of))

    def _take(self, asked: Problem) -> None:
        if asked.to_data() != self.problem:
            self._pose(asked)

    # The experiment.

    def do_clear(self) -> None:
        self.stop()
        self._tally: Counter[int] = Counter()
        self._trail: list[list[int]] = []
        self._hand: list[int] = []
        self._trials = self._out = 0

    def do_draw(self, trials: int) -> None:
        self.start(self._drawing(trials))

    def _drawing(self, trials: int) -> Job:
        asked, done, before = self._asked, 0, self._trials
        items, draws = asked.bag.items, asked.draws
        how: dict[str, Any] = {"replace": asked.replace, "ordered": asked.needs_order, "progress": False}
        for goal in sorted(
            {max(k, round(trials ** (k / _STEPS))) for k in range(1, min(trials, _STEPS) + 1)}
        ):
            while done < goal - 1:
                # Few enough that the line of frequencies has a point wherever it can bend.
                more = min(goal - 1 - done, _SLICE // draws, 1 + self._trials // 5)
                self._add(simulate.law(self._count.groups, draws, asked.outcome, more, self._seed(), **how))
                done += more
                if more * draws > _SLICE // 4:
                    yield 0
            rng, places = Random(self._seed()), range(len(items))
            self._hand = rng.choices(places, k=draws) if asked.replace else rng.sample(places, draws)
            for self._out in range(draws) if trials == 1 else ():
                yield min(600, 4000 // draws)
            self._out, done = draws, goal
            self._add({asked.outcome([items[at] for at in self._hand]): 1})
            if goal < trials:
                yield 480 if trials <= _STEPS else 130
        self.exact |= self._trials >= _ENOUGH > before

    def _seed(self) -> int:
        self._runs += 1
        return self.seed_for("draw", self._runs)

    def _add(self, outcomes: Mapping[Any, int]) -> None:
        for outcome, times in outcomes.items():
            self._trials += times
            self._tally += {int(outcome.value): times * outcome.given}
        if kept := self._tally.total():
            if len(self._trail) > 1 and self._trail[-1][0] < 1.1 * self._trail[-2][0]:
                self._trail.pop()
            if not self._trail or self._trail[-1][0] < kept:
                self._trail.append([kept, self._tally[1]])
            if self.problem == self._first:
                self._first_sample = float(self._sample or 0)

    @property
    def _sample(self) -> Fraction | None:
        kept = self._tally.total()
        return Fraction(sum(value * n for value, n in self._tally.items()), kept) if kept else None

    def experiment(self) -> Any:
        return [
            [*map(list, self._tally.items())],
            self._trail,
            self._trials,
            self._runs,
            self._first_sample,
            self._building,
        ]

    def resume(self, experiment: Any) -> None:
        tally, trail, self._trials, self._runs, self._first_sample, self._building = experiment
        self._tally, self._trail = Counter(dict(tally)), [*trail]

    # The class.

    def result(self) -> Any:
        """What the trials gave for the opening question, and the learner's own question once it is tried."""
        own, sample = None, self._sample
        if self.problem != self._first and sample is not None:
            answer = self._count.finish().answer
            own = [self.problem, float(sample), None if answer is None else float(answer)]
        return {"first": self._first_sample, "own": own}

    def together(self, guesses: Sequence[Any], results: Sequence[Any], revealed: bool) -> Sequence[Maybe]:
        lanes = {
            self.say("open_lab.class.tried"): [each["first"] for each in results if each["first"] is not None]
        }
        known = revealed and self._count.finish().answer is not None
        rows = {}
        for data, sample, answer in filter(None, (each["own"] for each in results)):
            asked = problem_of(data, self.deck)
            exact = "?" if answer is None or not revealed else self._written(answer, asked)
            rows[sentence(asked, self.lang)] = [self._written(sample, asked), exact]
        head = [self.say(f"open_lab.class.{column}") for column in ("own", "tried", "exact")]
        own = ([asked, *values] for asked, values in rows.items())
        return [
            parts.chart(self.dots(lanes, guesses, known)),
            known and for_the_wall(self._count, self.view, self.lang),
            known and wall_table(self._count, self.lang),
            bool(rows) and parts.table([head, *own]) | {"of": "own", "words": "open_lab.class"},
        ]

    def _written(self, value: Fraction | float, asked: Problem) -> str:
        return numbers.decimal(value, self.lang) if asked.quantity else numbers.percent(value, self.lang)

    # What is shown.

    @property
    def shows_answer(self) -> bool:
        return self.exact and self._count.answer is not None

    def chart(self) -> Chart:
        if self._asked.quantity:
            law, name = self._count.law if self.exact else {}, quantity_name(self._asked, self.lang)
            return charts.histogram(
                self._tally, law, self._span, self.guess, name[0].upper() + name[1:], self.lang
            )
        return charts.frequencies(
            self._trail, self._count.answer if self.exact else None, self.guess, self.lang
        )

    def whole_page(self) -> Sequence[Maybe]:
        say, asked, count = self.say, self._asked, self._count
        waiting = self.lock is not None and not self.lock.locked
        given = asked.given and phrase(asked.given, asked, self.lang)
        toggle = parts.button("building", say(f"open_lab.build.{'close' if self._building else 'open'}"))
        return [
            parts.group(toggle) if not self._building or not (waiting or count.impossible) else None,
            self._building and builder.controls(asked, self.lang),
            count.impossible and parts.words(say("open_lab.impossible", given=given), "note"),
            not count.impossible and (self.question() or parts.words(sentence(asked, self.lang), "title")),
            count.too_large
            and parts.words(say("open_lab.too_large", most=numbers.integer(MOST_COUNTED, self.lang)), "note"),
            not (waiting or count.impossible) and parts.stack(*self.page()),
            parts.fold(say("open_lab.python.title"), parts.code(python(count, self.lang))),
        ]

    def page(self) -> Sequence[Maybe]:
        say, asked, count = self.say, self._asked, self._count
        coming = next((n for n in _BATCHES if self._trials < n), None)
        once = say(f"open_lab.bag.{asked.name}.once")
        return [
            parts.group(
                *(
                    parts.button(
                        "draw", f"× {numbers.integer(n, self.lang)}" if n > 1 else once, n, main=n == coming
                    )
                    for n in _BATCHES
                ),
                parts.button("clear", say("explorer.control.clear")),
                not count.too_large and parts.switch("exact", say("explorer.control.exact")),
            ),
            parts.group(parts.chart(self._stage(), caption=False), look="scene"),
            parts.group(
                parts.chart(self.chart()), parts.tiles(self._sample_tile(), self._exact_tile()), look="beside"
            ),
            self.exact
            and not count.done
            and parts.progress(
                count.tally.total() * 100 // count.drawing.total, 100, say("open_lab.counting")
            ),
            self.shows_answer and answer_view(count, self.view, self.width, self.lang),
        ]

    def _stage(self) -> Chart:
        asked, count = self._asked, self._count
        held = [asked.bag.items[at] for at in self._hand[: self._out]]
        said = "" if self._hand else self.say("open_lab.start")
        if len(held) == asked.draws:
            said = verdict(asked, asked.outcome(held), self.lang).words
        likes = Counter(item.like for item in held if count.matched)
        marked = [n for n, item in enumerate(held) if item.kinds & {*count.kinds} or likes[item.like] > 1]
        arts = [item.art for item in asked.bag.items]
        return charts.stage(
            arts, asked.draws, self._hand, self._out, marked, asked.replace, said, self.width, self.lang
        )

    def _sample_tile(self) -> Maybe:
        title = self.say(f"open_lab.tile.{'mean' if self._asked.quantity else 'share'}")
        kept, hits, aside = (
            numbers.integer(n, self.lang)
            for n in (self._tally.total(), self._tally[1], self._trials - self._tally.total())
        )
        detail = [
            self.say("open_lab.tile.trials", trials=kept)
            if self._asked.quantity
            else self.say("explorer.out_of", hits=hits, total=kept)
        ]
        detail += [self.say("open_lab.tile.aside", trials=aside)] * bool(self._asked.given)
        big = "–" if self._sample is None else self._written(self._sample, self._asked)
        return parts.tile(title, big, " · ".join(detail) if self._trials else "", ink="sample")

    def _exact_tile(self) -> Maybe:
        title, answer = (
            self.say("explorer.exact_mean" if self._asked.quantity else "explorer.exact_chance"),
            self._count.answer,
        )
        if not self.exact or answer is None:
            return not self._count.too_large and parts.tile(title, "?", ink="exact")
        if self._asked.quantity:
            return parts.tile(
                title,
                numbers.decimal(answer, self.lang),
                numbers.fraction(answer) * (answer.denominator > 1),
                ink="exact",
            )
        return parts.chance_tile(title, answer, self.lang)
