"""`vichinghi-lab print`."""

import re
import sys
from argparse import ArgumentParser, Namespace
from itertools import count
from pathlib import Path

from ..engine import ALL_FACES, BadSetup, Deck
from ..locales import LANGUAGES, BadInput, explain, lookup, resolve, text
from .order import EVERY_PART, PARTS, make, read_seed


def add_arguments(parser: ArgumentParser) -> None:
    says = {key: words.replace("%", "%%") for key, words in lookup(None, "materials.help").items()}
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=says["parts"].format(parts=", ".join(EVERY_PART))
    )
    parser.add_argument("--lesson", type=_lesson, action="append", metavar="N|FILE", help=says["lesson"])
    parser.add_argument(
        "--exercise", action="append", default=[], metavar="NAME[=POINTS]", help=says["exercise"]
    )
    parser.add_argument("--deck", default="standard", help=says["deck"])
    parser.add_argument("--paper", default="A4", help=says["paper"])
    parser.add_argument("--bw", action="store_true", help=says["bw"])
    parser.add_argument("--large", action="store_true", help=says["large"])
    parser.add_argument("--no-backs", action="store_true", help=says["no_backs"])
    parser.add_argument("--players", type=int, default=4, metavar="N", help=says["players"])
    parser.add_argument("--seed", default="", help=says["seed"])
    parser.add_argument("--versions", type=int, metavar="N", help=says["versions"])
    parser.add_argument("--out", type=Path, metavar="FOLDER", help=says["out"])


def run(args: Namespace) -> int:
    lang = resolve()
    try:
        lang = resolve(args.lang)
        seed = read_seed(args.seed)
        files = make(
            [_part(word) for word in args.parts] or (("worksheet", "key") if args.lesson else PARTS),
            lessons=args.lesson,
            exercises=dict(map(_exercise, args.exercise)),
            deck=_deck(args.deck, seed, lang),
            lang=lang,
            paper=args.paper,
            colour=not args.bw,
            large=args.large,
            backs=not args.no_backs,
            players=args.players,
            seed=seed,
            versions=args.versions,
        )
    except (BadInput, BadSetup) as refusal:
        print(explain(refusal, lang), file=sys.stderr)
        return 2
    folder = (args.out or Path(text(lang, "materials.file.folder"))).expanduser()
    try:
        for name, pdf in files.items():
            print(save_beside(folder / name, pdf))
    except OSError as error:
        print(text(lang, "materials.refusal.folder", folder=folder, cause=error.strerror), file=sys.stderr)
        return 1
    print(text(lang, "materials.done", n=len(files)))
    return 0


def _lesson(word: str) -> int | Path:
    return int(word) if re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", word) else Path(word)


def _exercise(word: str) -> tuple[str, str | None]:
    name, given, points = word.partition("=")
    return name, points if given else None


def _part(word: str) -> str:
    """A part may be named in any language."""
    names = {name: part for lang in LANGUAGES for part, name in lookup(lang, "materials.part").items()}
    return names.get(word.lower(), word.lower())


def _deck(name: str, seed: int | str | None, lang: str) -> Deck:
    """`standard`, `junior`, or family sizes: `3,3,2`, or `4x3` for four families of three."""
    name = name.strip().lower()
    if name in ("standard", "junior"):
        return Deck.standard() if name == "standard" else Deck.junior()
    sizes = []
    for group in re.split(r"[,;\s]+", re.sub(r"\s*[x×]\s*", "x", name).strip("[](),; ")):
        if not (match := re.fullmatch(r"(?:([0-9]{1,9})x)?([0-9]{1,9})", group)):
            raise BadInput("materials.refusal.deck_name", lang, given=name[:40])
        sizes += [int(match[2])] * min(int(match[1] or 1), len(ALL_FACES) + 1)
    return Deck.build(sizes, seed=1 if seed is None else seed)


def save_beside(path: Path, pdf: bytes) -> Path:
    """A file that differs may hold a teacher's notes, so the new one goes beside it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    names = (path if n == 1 else path.with_stem(f"{path.stem} ({n})") for n in count(1))
    target = next(name for name in names if not name.exists() or name.read_bytes() == pdf)
    if not target.exists():
        try:
            target.write_bytes(pdf)
        except OSError:
            target.unlink(missing_ok=True)
            raise
    return target
