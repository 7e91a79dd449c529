"""What was asked for, checked and turned into named files. reportlab loads only when there is work."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import product
from typing import Any, TypeGuard

from ..course import bank, exam
from ..course.lesson import Lesson
from ..course.lesson_shelf import file_stem
from ..course.question import Question
from ..engine import Deck
from ..engine.chance import whole
from ..locales import BadInput, resolve, speaking, text

GAME = ("cards", "boards", "ship", "rules", "tally")
PARTS = (*GAME, "worksheet", "key")
AIDS = ("formulas", "products", "glossary")
EVERY_PART = (*PARTS, "test", *AIDS)
TEST_FILES = ("test", "short_test", "test_key", "grid")
LESSONS = range(1, len(bank.LESSONS) + 1)
MOST_VERSIONS = 40
Which = int | os.PathLike[str] | Lesson  # a number of the course, or a teacher's own
_SEED = re.compile(r"[A-Za-z0-9À-ÖØ-öø-ÿ][A-Za-z0-9À-ÖØ-öø-ÿ _-]{0,23}")  # it goes into a file's name


def make(
    parts: str | Iterable[str] = PARTS,
    *,
    lessons: Which | Iterable[Which] | None = None,
    exercises: Sequence[str] | Mapping[str, object] = (),
    deck: Deck | None = None,
    lang: str | None = None,
    paper: str = "A4",
    colour: bool = True,
    large: bool = False,
    backs: bool = True,
    players: int = 4,
    seed: int | str | None = None,
    versions: int | None = None,
) -> dict[str, bytes]:
    """PDFs by file name. The same request gives the same bytes, so a key fits its worksheet whenever made.

    A "test" asks the test exercises of its `lessons`, and the `exercises` named, which may be given as
    {name: points}. It has two versions unless told. Every other part is for all the lessons unless told.

    >>> list(make(["worksheet", "key"], lessons=3, lang="en", colour=False))
    ['lesson-3-worksheet-bw.pdf', 'answers/lesson-3-key-bw.pdf']
    """
    lang = resolve(lang)
    wanted = _among(parts, EVERY_PART, "part", lang, str)
    if exercises and "test" not in wanted:
        raise BadInput("test.refusal.no_test", lang)
    if lessons is None:
        lessons = () if "test" in wanted else LESSONS
    asked = [*lessons] if isinstance(lessons, Iterable) and not isinstance(lessons, str) else [lessons]
    with speaking(lang):
        loaded = [Lesson.load(each) if is_a_lesson(each) else each for each in asked]
    own = [each for each in loaded if isinstance(each, Lesson) and each.number is None]
    course = (getattr(each, "number", each) for each in loaded if each not in own)
    numbers = _among(course, LESSONS, "lesson", lang, whole)
    (paper,) = _among([paper], ("A4", "Letter"), "paper", lang, lambda name: str(name).capitalize())
    (players,) = _among([players], range(1, 7), "players", lang, whole)
    most = exam.MOST_VERSIONS if "test" in wanted else MOST_VERSIONS
    seeds = _seeds(seed, 1 if versions is None else versions, most, lang)
    deck = Deck.standard() if deck is None else deck
    if not isinstance(deck, Deck):
        raise BadInput("materials.refusal.deck", lang, given=f"{deck!r:.40}")

    if not wanted:
        return {}

    from . import aids, pieces, sheets, worksheets
    from . import exam as on_paper
    from .own_worksheet import own_worksheet
    from .press import Press

    press = Press(lang, paper, bool(colour), bool(large))

    def word(key: str, **values: object) -> str:
        return text(lang, f"materials.file.{key}", **values)

    def name(*words: str) -> str:
        look = [word("large") * press.large, word("bw") * (not colour), "letter" * (paper == "Letter")]
        return "-".join(filter(None, [*words, *look])) + ".pdf"

    files = {}
    if "cards" in wanted:
        files[name(word("cards"), _deck_name(deck), word("fronts") * (not backs))] = pieces.cards(
            press, deck, backs=backs
        )
    if "boards" in wanted:
        files[name(word("boards"), str(players))] = pieces.boards(press, players)
    if "ship" in wanted:
        files[name(word("ship"))] = pieces.ship(press)
    if "rules" in wanted:
        files[name(word("rules"))] = sheets.rules(press)
    if "tally" in wanted:
        files[name(word("tally"), _deck_name(deck))] = sheets.tally(press, deck)
    version = "" if seeds == [None] else f"v{seeds[0]}".replace(" ", "_")
    count = f"x{len(seeds)}" * (len(seeds) > 1)
    for lesson in numbers:
        for part in ("worksheet", "key"):
            if part in wanted:
                pdf = worksheets.worksheet(press, lesson, seeds, key=part == "key")
                files[name(word(part, n=lesson), version, count)] = pdf
    for each, part in product(own, ("worksheet", "key")):
        if part in wanted:
            pdf = own_worksheet(press, each, seeds, key=part == "key")
            files[name(word(f"own_{part}", name=file_stem(each.title())), version, count)] = pdf
    reached = max(numbers, default=LESSONS[-1])
    if "test" in wanted:
        marked = exam.marked(exercises_for_a_test([*numbers, *own], lang), exercises, lang)
        seed = _seeds(seed, 1, most, lang)[0]
        made = exam.versions(marked, 2 if versions is None else len(seeds), seed)
        covered = sorted({int(each.name.partition(".")[0]) for each, _ in marked if "." in each.name})
        reached = max(covered, default=reached)
        about = [text(lang, "test.lessons", n=len(covered), which=", ".join(map(str, covered)))]
        about = about * bool(numbers or not own) + [each.title() for each in own]
        about += [] if seed is None else [text(lang, "test.seed", seed=seed)]
        above = " · ".join(about)
        # The code tells apart tests on the same lessons.
        which = "-".join([*map(str, covered), *[made[0].code] * bool(own or exercises)])
        version = "" if seed is None else f"v{seed}".replace(" ", "_")
        pdfs = (
            on_paper.sheets(press, above, made[:-1]),
            on_paper.sheets(replace(press, large=True), above, made[-1:], reached),
            on_paper.key(press, above, made),
            on_paper.grid(press, above, made),
        )
        for part, pdf in zip(TEST_FILES, pdfs, strict=True):
            files[name(word(part, which=which), version, f"x{len(made) - 1}" * (len(made) != 3))] = pdf
    for part in AIDS:
        if part in wanted:
            files[name(word(part), f"1-{reached}" * (reached != LESSONS[-1]))] = aids.aid(
                press, part, reached
            )
    return files


def exercises_for_a_test(lessons: Iterable[int | Lesson], lang: str) -> list[Question]:
    """Those that are kept for tests, or all those of a teacher's own lesson."""
    found = []
    for lesson in lessons:
        if isinstance(lesson, Lesson):
            from .steps import exercises_of

            found += [question for step in lesson.steps for question in exercises_of(step, lang)]
        else:
            found += [bank.exercise(name, lang=lang) for name in bank.for_tests(lesson)]
    return found


def is_a_lesson(given: object) -> TypeGuard[Lesson | os.PathLike[str] | str]:
    return isinstance(given, Lesson | os.PathLike) or (isinstance(given, str) and given.endswith(".json"))


def _among(
    given: object, allowed: Collection[Any], what: str, lang: str, read: Callable[[Any], Any]
) -> list[Any]:
    """One value or several, each once."""
    found = {}
    for item in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        if read(item) not in allowed:
            choices = ", ".join(map(str, allowed))
            raise BadInput(f"materials.refusal.{what}", lang, given=f"{item!s:.40}", choices=choices)
        found[read(item)] = True
    return list(found)


def _seeds(seed: int | str | None, versions: int, most: int, lang: str) -> list[int | str | None]:
    if whole(versions) not in range(1, most + 1):
        raise BadInput("materials.refusal.versions", lang, given=f"{versions!s:.40}", most=most)
    number = whole(seed)
    if seed is None:
        return [None] if versions == 1 else list(range(1, versions + 1))
    if number is not None and 0 <= number < 10**24:
        return list(range(number, number + versions))
    if not isinstance(seed, str) or not _SEED.fullmatch(seed):
        raise BadInput("materials.refusal.seed", lang)
    return [seed] if versions == 1 else [f"{seed}-{n}" for n in range(1, versions + 1)]


def read_seed(typed: str) -> int | str | None:
    """A seed from a command line or a text box: 7 is the number, as it would be in code."""
    typed = typed.strip()
    return int(typed) if re.fullmatch(r"[0-9]{1,24}", typed) else typed or None


def _deck_name(deck: Deck) -> str:
    if deck in (Deck.standard(), Deck.junior()):
        return "junior" * (deck == Deck.junior())
    cards = repr([(tuple(viking.face), tuple(viking.outfit)) for viking in deck])
    return f"{len(deck)}-{sha256(cards.encode()).hexdigest()[:4]}"
