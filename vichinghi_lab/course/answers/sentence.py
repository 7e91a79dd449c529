"""Take away the words round a number. A word that is not known to be harmless stays, and is refused."""

import re
import unicodedata
from functools import lru_cache

from .answer import refusal
from .spelling import in_figures
from .vocabulary import every, pattern, plain

_PROMPT_READ = 1000
_LOOK_ALIKES = str.maketrans("−–—⁄∕÷\\’´`‘·∙⋅×~≃≅[]{}٬٪،؛؟_", "---////''''****≈≈≈()()'%,;?#")
_RAISED = "⁰¹²³⁴-⁹"
_SIGNS = {"times": "*", "plus": "+", "minus": "-", "power": "^", "equals": "=", "part_of": "|"}


def without_words(typed: str, prompt: str = "") -> str:
    """Figures and signs only, if all goes well.

    >>> without_words("P(A) = two thirds"), without_words("circa 2 volte su 10"), without_words("non 66")
    ('= 2/3', '2 | 10', 'non 66')
    """
    if not (text := _characters(typed)):
        raise refusal("empty")
    asked = _asked(prompt)
    # The name of what is asked for: "P(X = 2) =", "n =".
    text = re.sub(r"^(?:(?:p|pr|e) ?\([^()]*\)(?= ?[=≈:a-z])|[a-z]\d?(?= ?[=≈:]))", "", text)
    if re.search(pattern("asks_least"), asked):
        text = re.sub(pattern("least"), " ", text)
    text = _without_quotes(_marked(text), asked)
    text = re.sub("[a-z]+(?: [a-z]+)*", lambda run: _sign(run, _harmless(asked)), text)
    text = " ".join(re.sub(r"\( *\)", " ", text).split()).removeprefix(":")
    text = re.sub(r"(?<=\d) ?[.,;?]+$|(?<=[% )…R])[.,;!?]+$", "", text)
    # After a small number "!" may be a factorial.
    return re.sub(r"(?<=\d\d)!+$", "", text).strip()


def says_about(typed: str) -> bool:
    """Whether the text owns that its number is rounded."""
    return bool(re.match(rf"≈|.*{pattern('about')}", _characters(typed)))


def _characters(text: str) -> str:
    text = "".join(c for c in text if unicodedata.category(c) != "Cf")
    # Unicode's own tidying would turn 3⁴ into 34 and 1½ into 11/2.
    text = re.sub(f"(⁻?[{_RAISED}]+)(?![{_RAISED}]*[/⁄][₀-₉])", r"^(\1)", text)
    text = re.sub(f"([¼-¾⅐-⅞]|[{_RAISED}]+(?=[/⁄]))", r" \1", text).translate(_LOOK_ALIKES)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), plain(text).translate(_LOOK_ALIKES))
    # The Arabic decimal sign never groups thousands, and a fourth decimal says so.
    text = re.sub(r"(?<=\d)٫(\d{3})(?!\d)", r",\g<1>0", text).replace("٫", ",")
    # A bar over the digits that recur, or a dot over the first and the last.
    text = re.sub(
        "\\d[\u0304\u0305\u0307](?:\\d*[\u0304\u0305\u0307])*",
        lambda m: f"({re.sub('[^0-9]', '', m[0])})",
        text,
    )
    return text.strip("\"«»“”' ")


def _marked(text: str) -> str:
    """Figures for the number words, and a sign or a capital for the words that belong to a number."""
    text = re.sub(r"(?<=\d)e(?=[-+]?\d)", "E", text)
    text = re.sub(r"(?<=[a-z])(?::|[.,;]+(?= |$))", " ", text)
    text = re.sub(pattern("percent"), "%", text)
    text = re.sub(rf"(?<=[\d%]),? {pattern('about')} (?=\d)", "≈", text)
    text = re.sub(rf"{pattern('about')}|{pattern('leads')}|(?<!\d ){pattern('article')}(?= \d)", " ", text)
    text = in_figures(" ".join(text.split()))
    text = re.sub(pattern("one"), "1", text)
    if not re.search(r"\d", text):
        text = re.sub(pattern("nil"), "0", re.sub(pattern("unit"), "1", text))
    text = re.sub(rf"( ?%)? ?{pattern('recurring')}", r"R\1", text)
    text = re.sub(r"([.,]\d+)( ?%)? ?\.{2,}", r"\1…\2", text)
    text = re.sub(rf"{pattern('choose')} ?\( ?(\d+) ?[,; ] ?(\d+) ?\)", r"C(\1;\2)", text)
    text = re.sub(rf"(\d+) ?{pattern('choose')} ?(\d+)", r"C(\1;\2)", text).replace("**", "^")
    return re.sub(rf"(\d[^\d|]*?){pattern('out_of')}(?= ?\d)", r"\1|", text)


@lru_cache(maxsize=64)
def _asked(prompt: str) -> str:
    return _marked(_characters(prompt[-_PROMPT_READ:]))


@lru_cache(maxsize=64)
def _harmless(asked: str) -> frozenset[str]:
    return frozenset(map(_stem, [*re.findall("[a-z]{2,}", asked), *every("things")]))


def _without_quotes(text: str, asked: str) -> str:
    """Drop a number that only repeats the question, as the 2 of "66 hands of 2 cards"."""

    def dropped(found: re.Match[str]) -> str:
        words, quoted = found[1].split(), f"{found[2]} {found[3]}"
        for kept in range(len(words) + 1):
            if re.search(rf"(?<![\w.,/]){' '.join([*words[kept:], quoted])}\b", asked):
                break
        else:
            return found[0]
        is_first = not re.search(r"\d", text[: found.start()])
        if is_first and not re.search(r"\d", text[found.end() :]):
            return found[0]
        # "2 of 72 cards" is a fraction, and "2 twins and 3 twins" is two answers.
        if (is_first or words[-1] in every("and") | every("part_of")) and len(words) - kept < 2:
            return found[0]
        return " ".join(["", *words[:kept], ""])

    return " ".join(re.sub(r"(?<![a-z])((?:[a-z]+ )+)(\d+) ([a-z]+)\b(?![a-z ]*\|)", dropped, text).split())


def _sign(run: re.Match[str], harmless: frozenset[str]) -> str:
    """What a run of words stands for: a sign, nothing, or itself."""
    before, after = run.string[: run.start()].rstrip(), run.string[run.end() :].lstrip()
    between = re.search(r"[\d)%!…R]$", before) and re.match(r"[\d(C]|[.,]\d", after)
    for kind, sign in _SIGNS.items():
        if run[0] in every(kind) and (between or (sign == "-" and not before)):
            return sign
    if any(word in every("hedges") or _stem(word) not in harmless for word in run[0].split()):
        return run[0]
    return "#" if between and not after.startswith("(") else " "


def _stem(word: str) -> str:
    """The same for a singular and its plural."""
    return re.sub("(?<=...)(?:e?s|[aeio])$", "", word)
