"""From a slider's step to the new plot on the screen: the Twin curve against `interact` with the same plot.

Both run in one notebook of a real JupyterLab, and take their steps in turn, so that noise hits them alike.
"""

import sys
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import harness

STEPS, WARM_UP, GOAL = 25, 3, 2

OURS = """
from vichinghi_lab import TwinCurve
TwinCurve(hand=0, guess=False, lang="en")
"""
PEER = """
import matplotlib.pyplot as plt
from ipywidgets import IntSlider, interact
from vichinghi_lab import exact, plots

curve = exact.twins_curve([3] * 24)[:31]

@interact(hand=IntSlider(0, 0, 30))
def show(hand):
    plots.plot_twin_curves(curve, hand=hand, ax=plt.subplots(figsize=(8.8, 3.4))[1], lang="en")
    plt.show()
"""
# Presses the right arrow on the slider, and waits for the frame in which another picture is ready.
STEP = """async (output) => {
    const picture = () => output.querySelector("img[src^='data:image']");
    const frame = () => new Promise(requestAnimationFrame);
    const before = picture().src;
    await frame();
    const start = performance.now();
    output.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    let blank = 0;
    do {
        await frame();
        if (!picture()?.complete) blank++;
    } while (!picture()?.complete || picture().src === before);
    return [performance.now() - start, blank];
}"""


def main() -> int:
    with harness.Lab() as lab, lab.open([OURS, PEER], size=(1366, 1600)) as notebook:
        outputs = {"Twin curve": notebook.output(0), "interact": notebook.output(1)}
        results: dict[str, list[list[float]]] = {name: [] for name in outputs}
        for output in outputs.values():
            output.locator("img[src^='data:image']").wait_for()
        for _ in range(WARM_UP + STEPS):
            for name, output in outputs.items():
                notebook.execute("")  # until the kernel is idle again
                results[name].append(output.evaluate(STEP))
    medians = {}
    for name, steps in results.items():
        times, blanks = zip(*steps[WARM_UP:], strict=True)
        medians[name] = median(times)
        print(
            f"{name:<12}{medians[name]:6.0f} ms, {sum(map(bool, blanks))} of {STEPS} steps with a blank frame"
        )
    ratio = medians["interact"] / medians["Twin curve"]
    print(f"{ratio:.1f} times as fast (goal: {GOAL})")
    return ratio < GOAL


if __name__ == "__main__":
    sys.exit(main())
