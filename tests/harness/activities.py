"""An explorer's plain model, handled as its page would, and that page in a browser with no Jupyter.

For a screenshot:

    with harness.chromium() as browser:
        page = show(browser, model("HandLab", guess=False), width=390, theme="dark")
        page.screenshot(path="lab.png", full_page=True)
"""

import json

from vichinghi_lab.activities import explorer_named, parts
from vichinghi_lab.activities.explorer import Learner
from vichinghi_lab.activities.feed import Feed
from vichinghi_lab.course.work import Memory
from vichinghi_lab.widgets.assets import ACTIVITY_STYLES, script, style

from .browser import Watch


def model(name, deck=None, *, lang="en", seed=1, guess=True, store=None, played=(), **options):
    store = (Memory() if store is None else store) if guess else None
    return explorer_named(name)(Learner(lang, seed, store, deck, lambda: list(played)), **options)


def shown(explorer, kind=None):
    """The parts on its page, or those of one kind."""
    return [part for part in parts.walk(explorer.state()["page"]) if kind in (None, part["part"])]


def do(explorer, name, of=None, value=None):
    """Work a control that is on the page, and wait for all that it starts."""
    assert any((part.get("name"), part.get("of")) == (name, of) for part in shown(explorer)), (name, of)
    explorer.handle({"do": name, "of": of, "value": value})
    explorer.finish()


def lock(explorer, typed=None):
    """Lock a guess: by default, any that it takes."""
    form = explorer.lock.prediction.posed()["form"]
    ends = form.get("slider") or {"least": form.get("values", [0])[0], "unit": ""}
    heights = [0.5] * len(form.get("paper", {}).get("knots", ()))
    explorer.handle(
        {"do": "submit", "text": typed or f"{ends['least'] + 1}{ends['unit']}", "heights": heights}
    )


def moves(explorer):
    """A message for each button on the page, each choice and switch, and both ends of each slider."""
    for part in shown(explorer):
        if "least" in part:
            values = [part["most"], part["least"]]
        elif listed := part.get("stops") or part.get("options"):
            values = [value for value, _ in (listed if "options" in part else (listed[-1], listed[0]))]
        else:
            values = {"switch": [not part.get("value")], "button": [None]}.get(part["part"], [])
        yield from ({"do": part["name"], "of": part.get("of"), "value": value} for value in values)


def play(explorer, most=60):
    """Work every control once, those that appear meanwhile too. Long work gets a few slices."""
    done = []
    while len(done) < most and (move := next((each for each in moves(explorer) if each not in done), None)):
        done.append(move)
        explorer.handle(move)
        for _ in range(3):
            explorer.handle({"do": "step"})
        yield move
        explorer.stop()


def show(
    browser,
    activity,
    *,
    width=1024,
    theme="light",
    motion=False,
    touch=False,
    scripts=(),
    styles=(),
    before=None,
):
    """A page with that activity. Its `problems` are its scripts' errors. Close its context afterwards."""
    how = {"viewport": {"width": width, "height": 900}, "has_touch": touch}
    context = browser.new_context(reduced_motion="no-preference" if motion else "reduce", **how)
    watch, feed, page = Watch(context), Feed(activity), context.new_page()
    page.problems = watch.problems
    page.expose_function("carry", lambda message: json.loads(json.dumps(feed.hear(message))))
    page.set_content(
        f"<!doctype html><style>{style('base.css', *ACTIVITY_STYLES, *styles)}</style>"
        f'<body style="margin:0"><div class="vk-panel" data-theme="{theme}" tabindex="-1"></div>'
    )
    if before:
        page.evaluate(before)
    start = "window.view = new ActivityView(document.querySelector('div'), carry); view.feed.look()"
    page.add_script_tag(content=f"{script(*scripts, 'activity/view.js')}\n{start}", type="module")
    settle(page)
    return page


def settle(page):
    """Wait until the page has nothing more to ask of its model."""
    page.wait_for_function("window.view")
    page.evaluate(
        """async () => {
            do {
                for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame);
                // News puts off the page's next step, so a job is left to finish by itself.
                if (view.feed.state?.wait == null) await view.feed.ask({ do: "look" });
            } while (view.feed.state.wait !== null || view.gallery.awaited.size);
        }"""
    )
