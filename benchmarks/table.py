"""The table beside the same cards as plain ipywidgets buttons, in one JupyterLab in Chromium.

    uv run python benchmarks/table.py [repeats]

Each time runs in the page, from a click to the end of the first frame that shows its result. The peer's
buttons wear the same drawings, from a style sheet that is already loaded. It deals a pack in two ways:
by making a button for each card, and by listing buttons that were all made beforehand.
"""

import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import harness
from harness.player import Player

TABLE = """
from vichinghi_lab import Table
from vichinghi_lab.play.players import Nobody
table = Table(seed=1, players=72 // CARDS, timed=False)
for seat in range(1, 72 // CARDS):
    table._screen.referee.set_player(seat, Nobody())  # so that every pack stays whole
table
"""
BUTTONS = """
import itertools, urllib.parse, ipywidgets as w
from vichinghi_lab import Deck, art
deck, seeds = Deck.standard(), itertools.count()
css = ".card { width: 80px; height: 100px } .chosen { box-shadow: 0 0 0 4px gold }"
for c in deck:
    css += f'.v{c.id} {{ background: url("data:image/svg+xml,{urllib.parse.quote(art.card_svg(c))}") }}'
def button(action, *classes):
    made = w.Button(_dom_classes=classes)
    made.on_click(action)
    return made
def toggle(card):
    (card.remove_class if "chosen" in card._dom_classes else card.add_class)("chosen")
def card(viking):
    return button(toggle, "card", f"v{viking.id}")
def deal(make, cards=CARDS):
    return lambda _: setattr(pack, "children", [make(c) for c in deck.deal(cards, next(seeds))])
ready = {viking: card(viking) for viking in deck}
pack = w.Box(layout=w.Layout(flex_flow="row wrap", height="420px"))
controls = [button(deal(card), "new"), button(deal(ready.get), "old"), button(deal(card, 0), "clear")]
w.VBox([w.HTML(f"<style>{css}</style>"), w.HBox(controls), pack])
"""
CLICK = """async (root, [control, result, count]) => {
    root.scrollIntoView({ block: "end" });
    await new Promise((go) => setTimeout(go, 1500 + Math.random() * 17));
    const start = performance.now();
    root.querySelector(control).click();
    do await new Promise(requestAnimationFrame);
    while (root.querySelectorAll(result).length !== count);
    await new Promise((go) => setTimeout(go));  // a task queued in a frame runs after its painting
    return performance.now() - start;
}"""


def measure(lab: harness.Lab, cards: int, repeats: int) -> dict[str, float]:
    times: dict[str, list[float]] = {}
    with lab.open([source.replace("CARDS", str(cards)) for source in (TABLE, BUTTONS)]) as nb:
        Player(nb.output(0)).press("join")
        nb.output(1).locator(".clear").wait_for()
        steps = [
            ("pack", 0, "[data-move=go]", "[data-card]", cards),
            ("choice", 0, "[data-card]", "[data-card][aria-pressed=true]", 1),
            ("", 0, "[data-move=stop]", "[data-card]", 0),
            ("new buttons", 1, ".new", ".card", cards),
            ("button choice", 1, ".card", ".chosen", 1),
            ("", 1, ".clear", ".card", 0),
            ("old buttons", 1, ".old", ".card", cards),
            ("", 1, ".clear", ".card", 0),
        ]
        for _ in range(repeats):
            for name, cell, *click in steps:
                times.setdefault(name, []).append(nb.output(cell).evaluate(CLICK, click))
    return {name: statistics.median(values) for name, values in times.items()}


def main(repeats: int) -> None:
    print("| Cards | Work | Table, ms | Buttons, ms | Ratio |\n| --- | --- | --- | --- | --- |")
    rows = [
        ("choose a card", "choice", "button choice"),
        ("new pack, against a new button for each card", "pack", "new buttons"),
        ("new pack, against buttons made beforehand", "pack", "old buttons"),
    ]
    with harness.Lab() as lab:
        for cards in (18, 36):
            ms = measure(lab, cards, repeats)
            for work, ours, peer in rows:
                print(f"| {cards} | {work} | {ms[ours]:.0f} | {ms[peer]:.0f} | {ms[peer] / ms[ours]:.1f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 9)
