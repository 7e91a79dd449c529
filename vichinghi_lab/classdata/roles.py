"""The role of each column, from its heading and its cells. Where they leave a doubt, it asks."""

import re
from collections import Counter

from .columns import (
    ANSWERS,
    BY_HEADING,
    CLEAR,
    EXACT,
    RESULTS,
    ROLES,
    SIDES,
    SUSPECT,
    UNSURE,
    counted_in,
    meaning,
    number_in,
    plain,
    successes_of,
    words,
)
from .draft import Draft, is_count
from .entries import QUESTIONS, YES_NO, Setting
from .grid import Grid
from .questions import Questions

_MOST_ASKED = 8
_LAYOUTS = {1: ["pairs", "triplets"], 2: ["pairs_triplets", "pairs_times"], 3: ["pairs_triplets_times"]}
_SUBJECTS = {"any_twins": "twins", "any_triplet": "triplet", "triplets": "triplet"}


class Roles(Draft):
    """`roles` ends with one of `ROLES` for each column. `expected` is the question that is likeliest."""

    def __init__(self, grid: Grid, setting: Setting, questions: Questions, expected: str) -> None:
        super().__init__(grid, setting, questions)
        self._expected = expected
        self._answers_as_headings()
        self._yes_and_no()
        self._pivot()
        self._two_meanings()
        self._doubtful_headings()
        self._cards_in_a_sentence()
        self._repeated()
        named = any(meaning(heading).role in RESULTS for heading in grid.header)
        if not self._having(*RESULTS) or (not named and self.told.issuperset(self._having(*RESULTS))):
            self._no_known_heading()
        self._hand_size()
        self._frequencies()
        self._group_totals()
        self.shares = self._bare_shares()
        for at in self._free("name")[1:] + self._free("index")[1:] + self._free("id")[1:]:
            self.roles[at] = ""
        self.roles = [role if role in ROLES else "ignore" for role in self.roles]

    def _answers_as_headings(self) -> None:
        """0, 1, 2… or "0 pairs", "1 pair"… over counts of hands."""
        header = self._grid.header
        numbered = [at for at in self._unsettled() if number_in(header[at]) is not None]
        if self._grid.across:
            side, question = self._grid.across
            two_way = self._questions.asked["across"].taken == "two_way"
            if side not in self._settled:
                self._settle(side, ("triplets" if question == "pairs" else "pairs") if two_way else "name")
            for at in numbered:
                self._settle(at, f"{question}_count")
        for role, question in BY_HEADING.items():
            columns = [at for at in self._free(question) if at in numbered and header[at][0].isdigit()]
            if len(columns) > 1 and not any(re.match(r"\d+[.)°]", header[at]) for at in columns):
                for at in columns:
                    self._settle(at, role)
                # "5 or more pairs" beside them is not a hand's number of pairs.
                for at in self._free(question):
                    self._ask_role(at, [role], "ignore")

    def _yes_and_no(self) -> None:
        """A column for the yeses and one for the noes, with counts or crosses."""
        header = self._grid.header
        yes, no = ([at for at in self._unsettled() if plain(header[at]) in words(w)] for w in ("yes", "no"))
        if yes and no and not self._having(*RESULTS):
            pair = [yes[0], min(no, key=lambda at: abs(at - yes[0] - 1))]
            titles = {meaning(cell).role for _, cells in self._grid.titles for cell in cells}
            likely = "any_triplet" if titles & {"triplets", "any_triplet"} else self._expected
            subject = _SUBJECTS[self._ask("subject", list(YES_NO), pair, likely)]
            self._settle(pair[0], f"with_{subject}")
            self._settle(pair[1], f"without_{subject}")
        for at in self._free("without_triplet"):
            # "No triplets" is also short for their number.
            alone = not self._having("triplets", "any_triplet", "with_triplet") and not self._says_yes(at)
            if alone and plain(header[at]) == "no triplets":
                if self._having("name") and self._having("times"):
                    self._ask_role(at, ["without_triplet", "triplets"])
                else:
                    self._settle(at, "triplets")
        for at in self._free("without_twins", "without_triplet"):
            if self._having("pairs", "code") or not self._cells[at]:
                self.roles[at] = ""
            elif self._trust[at] == SUSPECT:
                self._ask_role(at, [self.roles[at]])
        for question, subject in _SUBJECTS.items():
            for at in self._free(question) if self._having(f"without_{subject}") else ():
                self._settle(at, f"with_{subject}")

    def _pivot(self) -> None:
        """ "Count of pairs" is the number of hands in a pivot table, and the number of pairs in a list."""
        for at in self._unsettled():
            if not (counted := counted_in(self._grid.header[at])) or self._having("times"):
                continue
            subject = meaning(counted).role
            answers = [other for other in self._having(*QUESTIONS) if other != at]
            labels = [other for other in self._free("") if other < at and self._fitting(other)]
            once = len({tuple(cells[n] for n in answers or labels) for cells in self._rows}) == len(
                self._rows
            )
            if not once or not self._fits(at, "times"):
                continue
            unheaded = [n for n in answers if not meaning(self._grid.header[n]).role]
            if answers and (
                unheaded or subject not in QUESTIONS or subject in (self.roles[n] for n in answers)
            ):
                self._settle(at, "times")
            elif labels and not answers and not set(self._having("name")) - {at}:
                role = self._ask_role(labels[0], self._fitting(labels[0]), subject)
                if role in QUESTIONS:
                    self._settle(at, "times")

    def _two_meanings(self) -> None:
        """Some headings have two meanings, and the cells below say which."""
        for number, whether in (("triplets", "any_triplet"), ("pairs", "any_twins")):
            for at in self._free(number) if not self._having(whether) else ():
                if self._says_yes(at) and (number == "triplets" or self._fits(at, whether)):
                    self.roles[at] = whether
        # «Mazzo» is both the deck and a pupil's pack, and «N.» both a count and a place in the register.
        for at in self._free("deck", "maybe_times"):
            if self._in_order(at) and (self.roles[at] == "deck" or at < max(self._having("name"), default=0)):
                self.roles[at] = "index"
        for at in self._free("name", "hand"):
            if self._trust[at] == SUSPECT or (self._trust[at] < EXACT and not self._cells[at]):
                self.roles[at] = ""

    def _doubtful_headings(self) -> None:
        """A sentence that we only half understand gives way to a clear heading, or is asked about."""
        for at in sorted(self._free(*ANSWERS), key=lambda at: -self._trust[at]):
            role, trust, heading = self.roles[at], self._trust[at], plain(self._grid.header[at])
            same = [n for n in self._having(role) if n != at and self._trust[n] >= max(trust, UNSURE)]
            if heading.startswith("no ") and heading[3:] in words("pairs") and self._having("name"):
                trust = SUSPECT if self._having("times") else trust
            # A quiz repeats its question over the points and the feedback.
            echo = any(heading.endswith(f" {plain(self._grid.header[n])}") for n in same)
            implied = role == "any_twins" and self._having("pairs") and self._having("triplets")
            if trust == EXACT:
                continue
            if (same and (trust == SUSPECT or (echo and trust == UNSURE) or not self._cells[at])) or implied:
                self.roles[at] = ""
            elif (trust == SUSPECT or role == "any_twins") and not self._fits(at, role):
                counts = role == "any_twins" and self._having("times") and self._fits(at, "times")
                self.roles[at] = ""
                if counts and not self._having(*RESULTS):
                    self._ask_role(at, ["with_twins", "without_twins"])
            elif trust < CLEAR and not same:
                self._half_understood(at, role, trust)
        for at in sorted(self._settled):
            role, trust = meaning(self._grid.header[at])
            for rival in self._rivals(role) if role in QUESTIONS and trust < CLEAR else ():
                if not self._having(role):
                    self._ask_role(rival, [role])

    def _rivals(self, role: str) -> list[int]:
        """Columns that no heading explains, and that could hold the same answer."""
        rivals = [at for at in self._free("") if self._grid.header[at] and self._fits(at, role)]
        return [at for at in rivals if not self._in_order(at) and len(set(self._cells[at])) > 1][:_MOST_ASKED]

    def _half_understood(self, at: int, role: str, trust: int) -> None:
        guess = not words("guess").isdisjoint(plain(self._grid.header[at]).split())
        rivals = [plain(self._grid.header[n]).split() for n in self._rivals(role)]
        # A bare label, such as "Table", is no rival: another question is, or a word for the result.
        rivalled = any(len(said) > 2 or words("result").intersection(said) for said in rivals)
        if guess and not rivals and any(self._trust[n] >= CLEAR for n in self._having(*ANSWERS)):
            self._settle(at, "ignore")
        elif trust == SUSPECT or role == "any_twins" or rivalled:
            options = [role, *self._fitting(at)] if role != "any_twins" else [role, "without_twins"]
            options += [f"with_{_SUBJECTS.get(role, 'twins')}"] if self._having("times") else []
            self._ask_role(at, options, "ignore" if guess else role)

    def _repeated(self) -> None:
        for role in (*ANSWERS, "times", "hand", "deck"):
            free = self._free(role)
            best = max((self._trust[at] for at in self._having(role)), default=EXACT)
            kept = [at for at in free if self._cells[at] and (role != "hand" or self._trust[at] == best)]
            for at in set(free) - set(kept or free[:1]):
                self.roles[at] = ""
            if len(kept) > 1:
                options = ["first", "last", *(["each"] if role not in ("hand", "deck") else [])]
                taken = self._ask("twice", options, kept, "each")
                for at in kept:
                    used = taken == "each" or at == kept[0 if taken == "first" else -1]
                    self._settle(at, role if used else "ignore")

    def _no_known_heading(self) -> None:
        """Codes speak for themselves; about anything else the teacher is asked."""
        spare = [at for at in self._free("", "maybe_hand", "maybe_times", "index") if self._cells[at]]
        coded = [at for at in spare if self._fits(at, "code")]
        numeric = [
            at for at in spare if at not in coded and self._fits(at, "times") and not self._says_yes(at)
        ]
        if not self._having("name"):
            wordy = [at for at in spare if at not in coded + numeric and not self._fitting(at)]
            for at in wordy[:1] if not self._grid.header_row else ():
                self.roles[at] = "name"
        if len(coded) == 1:
            self._settle(coded[0], "code")
        elif not self._grid.header_row and len(numeric) in _LAYOUTS and not self.told:
            layout = self._ask("layout", _LAYOUTS[len(numeric)], numeric, self._expected)
            for at, role in zip(numeric, layout.split("_"), strict=True):
                self._settle(at, role)
        elif not self._series():
            self._one_by_one([at for at in spare if self._fitting(at) and self.roles[at] != "index"])

    def _series(self) -> bool:
        """Columns that differ only by a number: "Hand 1", "Hand 2", or "Response 1", "Response 2"."""
        header = self._grid.header
        stems = {at: re.sub(r"\d+", "#", plain(header[at])) for at in self._unsettled()}
        stem, size = max(
            Counter(s for s in stems.values() if "#" in s).items(), key=lambda n: n[1], default=("", 0)
        )
        columns = [at for at in stems if stems[at] == stem]
        filled = [at for at in columns if self._cells[at]]
        options = [question for question in QUESTIONS if all(self._fits(at, question) for at in filled)]
        if "pairs" in options and size % 2 == 0:
            options.append("pairs_triplets")
        if stem == "#" and all(self._fits(at, "times") for at in filled):
            options = [*BY_HEADING, *options]
        if size < 2 or not filled or not options:
            return False
        alternate = size == 2 and all(self._fits(at, "triplets") for at in columns[1:])
        likely = "pairs_count" if stem == "#" else "pairs_triplets" if alternate else self._expected
        if (taken := self._ask("series", [*options, "other"], columns, likely)) == "other":
            return False
        for place, at in enumerate(columns):
            self._settle(at, QUESTIONS[place % 2] if taken == "pairs_triplets" else taken)
        return True

    def _one_by_one(self, columns: list[int]) -> None:
        columns.sort(key=lambda at: (len(set(self._cells[at])) == 1, self._in_order(at)))
        for at in columns[:_MOST_ASKED]:
            if not self._having(*RESULTS):
                self._ask_role(at, self._fitting(at), self._expected, "unnamed")
            elif len(set(self._cells[at])) > 1 and not self._in_order(at):
                self._ask_role(at, [*self._fitting(at), *["times"] * self._fits(at, "times")], "ignore")

    def _cards_in_a_sentence(self) -> None:
        """Cards that were left over, say, are not the size of the hand."""
        for at in self._free("hand"):
            sizes = set(self._numbers(at))
            if self._trust[at] < EXACT and (None in sizes or 0 in sizes):
                self.roles[at] = ""
            elif self._trust[at] == UNSURE:
                self.roles[at] = "maybe_hand" if len(sizes) == 1 else ""

    def _hand_size(self) -> None:
        """«Mano» is a hand's size or its number."""
        for at in self._free("maybe_hand")[:1] if not self._having("hand") else ():
            numbers = self._numbers(at)
            counting = numbers[:1] == [1] or None in numbers or not numbers
            same = set(numbers) == {self._setting.hand}
            if same or (not counting and self._ask("hand", ["size", "label"], [at]) == "size"):
                self._settle(at, "hand")

    def _each_answer_once(self) -> bool:
        answers = self._having(*QUESTIONS)
        said = [answer for cells in self._rows if any(answer := tuple(cells[at] for at in answers))]
        return bool(said) and len(set(said)) == len(said)

    def _is_table(self) -> bool:
        """Whether the rows look like those of a frequency table: no names, and each answer once."""
        labels = [at for at in self._having("name", "index") if not self._may_be_a_group(at)]
        return self._each_answer_once() and len(self._rows) > 1 and not labels

    def _may_be_a_group(self, at: int) -> bool:
        """«Gruppo A» over numbers, to the right of the answers, is that group's counts."""
        return self._trust[at] < EXACT and at > min(self._having(*QUESTIONS)) and self._fits(at, "times")

    def _frequencies(self) -> None:
        doubtful = self._free("maybe_times")[:1]
        answers = self._having(*QUESTIONS)
        going_on = "times" in self._questions.choices and self.told.issuperset(self._having("times"))
        if self._having(*SIDES) and not self._having("times"):
            for at in doubtful if len(self._having(*SIDES)) == 1 else ():
                self._ask_role(at, ["times"])
        elif answers and not self._having("code", *BY_HEADING) and (going_on or not self._having("times")):
            groups = [at for at in self._free("name") if self._may_be_a_group(at)]
            spare = sorted(self._free("", "maybe_hand") + groups) if self._is_table() else []
            once = self._each_answer_once()
            counts = [
                at
                for at in doubtful + spare
                if self._fits(at, "times")
                and all(map(is_count, self._cells[at]))
                and ((once and at > answers[0]) or not (self._in_order(at) or self._in_order(at, 0)))
            ]
            if counts and self._ask("times", ["table", "list"], counts[:1]) == "table":
                self._settle(counts[0], "times")
                for at in counts[1:_MOST_ASKED] if counts[0] not in doubtful else ():
                    self._ask_role(at, ["times"], "times" if at in groups else "ignore")
        for at in self._free("maybe_times")[:1] if not self._having("name") else ():
            if not self._fits(at, "times"):
                self.roles[at] = "name"

    def _group_totals(self) -> None:
        """Rows that say "of 10 hands, 3 had it"."""
        asked, names, times = self._having(*ANSWERS), self._having("name"), self._having("times")
        if names and times and asked == self._free("pairs") and asked and times[0] < asked[0]:
            # With one row for each group, it is unlikely that all its hands had the same number of pairs.
            groups = self._cells[names[0]]
            if len(set(groups)) == len(groups) and set(self._numbers(times[0])) - {1}:
                self._ask_role(asked[0], ["with_twins", "pairs"])
        if not self._having("times") or self._having("id", "pairs", "code") or len(asked) > 2:
            return
        for at in self._free(*_SUBJECTS):
            role, numbers = self.roles[at], self._numbers(at)
            if not numbers or None in numbers:
                continue
            clear = role in YES_NO and (successes_of(self._grid.header[at]) or set(numbers) - {0, 1})
            doubt = self._having("name") and (len(asked) == 1 or self._having(*SIDES))
            if clear or (doubt and self._ask("among", ["among", "each"], [at]) == "among"):
                self._settle(at, f"with_{_SUBJECTS[role]}")

    def _bare_shares(self) -> str:
        """The heading of a column of percentages that stands where the counts should be."""
        shares = self._free("share")
        bare = shares and not self._having("times", "code", *SIDES, *BY_HEADING) and self._is_table()
        return self._grid.called(shares[0]) if bare else ""
