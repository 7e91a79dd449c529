"""Explorers in JupyterLab: a slider against `interact`, touches and glides against the display.

Each explorer and its peer are in one notebook and take their steps in turn, so that noise hits them alike.
"""

import sys
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import harness

STEPS, WARM_UP, GOAL = 25, 3, 4
GLIDES = 6

# Each explorer, and the same plot for a `hand`.
RIVALS = {
    "HandLab(hand=1, event='pairs', exact=True, guess=False)": (
        "plots.plot_hands(exact=exact.hand_distribution(deck, hand), event='pairs', ax=ax)"
    ),
    "TwinCurve(hand=1, guess=False)": "plots.plot_twin_curves(curve, hand=hand, ax=ax)",
}
SETUP = """
import matplotlib.pyplot as plt
from ipywidgets import IntSlider, interact
from vichinghi_lab import *

deck = [3] * 24
curve = exact.twins_curve(deck)[:31]
"""
PEER = """
@interact(hand=IntSlider(1, 1, 30))
def show(hand):
    _, ax = plt.subplots(figsize=(8.8, 3.4))
    {plot}
    plt.show()
"""
# Moves the slider one step, and waits for the frame in which another picture is ready.
STEP = """async (output) => {
    const frame = () => new Promise(requestAnimationFrame);
    const find = (selector) => output.querySelector(selector);
    const [ours, chart] = [find("input[type=range]"), find("svg[data-chart]")];
    const picture = () => (ours ? chart.innerHTML : find("img")?.complete && find("img").src);
    const before = picture();
    await frame();
    const start = performance.now();
    ours?.stepUp();
    if (ours) ours.dispatchEvent(new Event("input"));
    else find(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    do await frame(); while (!picture() || picture() === before);
    return performance.now() - start;
}"""
# Idle frames, the work for each touch, the frames of glides, and the trips to Python.
ALIVE = """async (output, glides) => {
    const frame = () => new Promise(requestAnimationFrame);
    const frames = async (count) => {
        const times = [];
        while (times.length <= count) times.push(await frame());
        return times.slice(1).map((time, n) => time - times[n]);
    };
    let sent = 0;
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    kernel.anyMessage.connect((_, { direction }) => (sent += direction === "send"));
    const [chart, tip] = [output.querySelector("svg[data-chart]"), output.querySelector(".vk-tip")];
    const found = { idle: await frames(60), touch: [], glide: [] };
    const { left, top, width, height } = chart.getBoundingClientRect();
    for (let n = 0; n < 60; n++) {
        await frame();
        const start = performance.now();
        const place = { clientX: left + (width * n) / 60, clientY: top + 0.7 * height };
        chart.dispatchEvent(new PointerEvent("pointerdown", place));
        if (tip.offsetHeight && tip.textContent) found.touch.push(performance.now() - start);
    }
    found.touchTrips = sent;
    found.glideTrips = 0;
    for (let n = 0; n < glides; n++) {
        const before = chart.innerHTML;
        output.querySelector(`[data-value=${n % 2 ? "triplet" : "twins"}]`).click();
        while (chart.innerHTML === before) await frame();
        sent = 0;
        found.glide.push(...(await frames(18)));
        found.glideTrips += sent;
        await frames(40);
    }
    return found;
}"""


def slider_is_fast(notebook: harness.Notebook, ours: int, name: str) -> bool:
    outputs = notebook.output(ours), notebook.output(ours + 1)
    outputs[0].locator("svg[data-chart] [data-mark]").first.wait_for(state="attached")
    outputs[1].locator("img").wait_for()
    outputs[0].scroll_into_view_if_needed()
    times: tuple[list[float], ...] = [], []
    for _ in range(WARM_UP + STEPS):
        for output, taken in zip(outputs, times, strict=True):
            notebook.execute("")  # until the kernel is idle again
            taken.append(output.evaluate(STEP))
    explorer, peer = (median(taken[WARM_UP:]) for taken in times)
    print(f"{name:<10}{explorer:4.0f} ms, interact {peer:4.0f} ms: {peer / explorer:.1f} times as fast")
    return peer / explorer >= GOAL


def chart_is_alive(notebook: harness.Notebook, cell: int) -> bool:
    notebook.output(cell).scroll_into_view_if_needed()
    found = notebook.output(cell).evaluate(ALIVE, GLIDES)
    frame = median(found["idle"])
    print(f"The display's frame: {frame:.1f} ms")
    met = []
    for what, name in (("touch", "A touch's value"), ("glide", "An animation's frame")):
        slow, trips = quantiles(found[what], n=20)[-1], found[f"{what}Trips"]
        print(f"{name}: p95 {slow:.1f} ms of {len(found[what])}, {slow / frame:.2f} frames, {trips} trips")
        # Frames come whole, so a late one takes two.
        met.append(slow / frame < (1 if what == "touch" else 1.5) and not trips)
    return all(met)


def main() -> int:
    cells = [SETUP, *(cell for ours, plot in RIVALS.items() for cell in (ours, PEER.format(plot=plot)))]
    with harness.Lab() as lab, lab.open(cells, size=(1366, 1600)) as notebook:
        met = [slider_is_fast(notebook, 1 + 2 * n, ours.split("(")[0]) for n, ours in enumerate(RIVALS)]
        met.append(chart_is_alive(notebook, 1))
    print(f"The goals ({GOAL} times; within a frame, with no trip) are {'met' if all(met) else 'NOT met'}.")
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
