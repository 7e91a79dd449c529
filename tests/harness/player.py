"""A player for browser tests. It knows only what the page shows: twins are cards with one description."""

from collections import defaultdict

_LOOK = """root => {
    const usable = (el) => el && !el.closest("[disabled], [hidden], [inert]");
    const label = (el) => el.getAttribute("aria-label");
    const all = (selector, within = root) => [...within.querySelectorAll(selector)];
    return {
        over: Boolean(root.querySelector("[data-sheet=ending]")),
        pack: all("[data-card]").filter(usable).map((el) => [el.dataset.card, label(el)]),
        rows: all("[data-row]").map((row) => all(".vt-card", row).map(label)),
        moves: all("[data-move]").filter(usable).map((el) => el.dataset.move),
        turn: root.querySelector(".vt-turn")?.textContent,
    };
}"""
_SETTLE = "root => root.getAnimations({subtree: true}).forEach((animation) => animation.finish())"


class Player:
    """Plays the table inside `area`, a locator, by "mouse", "touch" or "keyboard"."""

    def __init__(self, area, by="mouse"):
        self.root = area.locator(".vt").first
        self.page = area.page
        self.by = by

    def look(self):
        return self.root.evaluate(_LOOK)

    def control(self, move):
        return self.root.locator(f"[data-move={move}]:visible:enabled").first

    def card(self, card_id):
        return self.root.locator(f'[data-card="{card_id}"]')

    def press(self, move):
        self._use(self.control(move))

    def choose(self, *card_ids):
        for card_id in card_ids:
            self._use(self.card(card_id))

    def board(self, *card_ids):
        self.choose(*card_ids)
        self.press("board")
        self.card(card_ids[0]).wait_for(state="detached")

    def settle(self):
        """Skip the animations, and the moment in which a new screen takes no taps."""
        self.root.evaluate(_SETTLE)

    def start(self):
        """Leave the opening screen and turn the first pack over."""
        self.press("join")
        self.press("go")
        self.root.locator("[data-card]").first.wait_for()

    def best_set(self, seen=None):
        """The ids of the best cards to board now, or []."""
        seen = seen or self.look()
        families = defaultdict(list)
        for card_id, label in seen["pack"]:
            families[label].append(card_id)
        for row in seen["rows"]:
            if len(row) == 2 and families[row[0]]:
                return families[row[0]][:1]
        largest = max(families.values(), key=len, default=[])
        return largest[:3] if len(largest) > 1 and not all(seen["rows"]) else []

    def step(self):
        """Make one sensible move, if there is one. Returns its name, "over" at the end, or None."""
        seen = self.look()
        if seen["over"]:
            return "over"
        if "claim" not in seen["moves"] and (cards := self.best_set(seen)):
            self.board(*cards)
            return "board"
        move = next(
            (m for m in ("claim", "close", "go", "ready", "stop", "done") if m in seen["moves"]), None
        )
        if move:
            self.press(move)
            self._wait_for_change(seen)
        return move

    def play_to_the_end(self, most_steps=3000):
        for _ in range(most_steps):
            move = self.step()
            if move == "over":
                return
            if move is None:
                self.page.wait_for_timeout(100)
        raise AssertionError("the game did not end")

    def _wait_for_change(self, seen):
        for _ in range(1200):
            if self.look() != seen:
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("the table did not answer")

    def _use(self, target):
        target.wait_for()
        # Playwright scrolls about while its target moves, and types before anybody could have seen it.
        self.settle()
        if self.by == "touch":
            target.tap()
        elif self.by == "mouse":
            target.click()
        elif key := target.get_attribute("aria-keyshortcuts"):
            self._key(key[0].lower())
        else:
            self._tab_to(target)
            self._key("Space")

    def _key(self, key):
        self.page.keyboard.press(key)

    def _tab_to(self, target):
        """The way to the target: 0 when it has the focus, else forwards or backwards."""
        way = """el => el === document.activeElement ? 0
            : document.activeElement.compareDocumentPosition(el) & el.DOCUMENT_POSITION_FOLLOWING ? 1 : -1"""
        for _ in range(100):
            step = target.evaluate(way)
            if not step:
                return
            self._key("Tab" if step > 0 else "Shift+Tab")
        raise AssertionError("the keyboard cannot reach it")
