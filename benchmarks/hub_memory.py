"""What one more pupil costs on a real JupyterHub, beside the same pupil before any cell has run.

    uv run python benchmarks/hub_memory.py

Two pupils are logged in and the second is measured, by the memory that no other process shares (USS).
"""

import sys
import tempfile
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import harness
from harness.hub import log_in, running_hub
from harness.pupil import play_a_turn, run_a_new_cell, run_the_start_page, wait_for_the_kernel
from vichinghi_lab.activities import EXPLORERS

LESSON = f"""import vichinghi_lab as v
for name in {list(EXPLORERS)}: display(getattr(v, name)(guess=False))
display(v.Exercises(5)); lab = v.HandLab(guess=False); lab.deal(1_000_000); print("all", "shown"); lab"""


def megabytes(*processes):
    return sum(process.memory_full_info().uss for process in processes) / 1e6


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        running_hub(Path(folder)) as (process, address),
        harness.chromium() as browser,
    ):
        hub = psutil.Process(process.pid)
        fixed = [hub, *hub.children()]
        for name in ("pupil1", "pupil2"):
            others = hub.children()
            with browser.new_context() as context:
                harness.Watch(context)
                page = log_in(context, address, name)
                wait_for_the_kernel(page)
                (server,) = set(hub.children()) - set(others)
                kernels = server.children()
                stages = {"logged in, nothing run": (megabytes(server), megabytes(*kernels))}
                play_a_turn(run_the_start_page(page))
                stages["playing at the table"] = (megabytes(server), megabytes(*kernels))
                run_a_new_cell(page, LESSON).get_by_text("all shown").wait_for(timeout=600_000)
                stages["every explorer, exercises, 10^6 hands"] = (megabytes(server), megabytes(*kernels))
        print(f"hub and proxy: {megabytes(*fixed):.0f} MB")
    bare = sum(next(iter(stages.values())))
    for stage, (server, kernel) in stages.items():
        print(
            f"{stage:38} server {server:4.0f} MB, kernel {kernel:4.0f} MB, {(server + kernel) / bare:.2f} x"
        )


if __name__ == "__main__":
    main()
