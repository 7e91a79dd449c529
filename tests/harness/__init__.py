"""Real JupyterLab in Chromium, for tests, screenshots and benchmarks.

From a script, with this package's parent on `sys.path`:

    with harness.Lab() as lab, lab.open(["from vichinghi_lab import Table\\nTable()"]) as nb:
        nb.output(0).screenshot(path="table.png")
"""

from .browser import NoBrowser, Watch, chromium
from .lab import Lab
from .notebook import Notebook
from .processes import cannot_run, file_server, free_port, private_environment, stop, wait_until

__all__ = [
    "Lab",
    "NoBrowser",
    "Notebook",
    "Watch",
    "cannot_run",
    "chromium",
    "file_server",
    "free_port",
    "private_environment",
    "stop",
    "wait_until",
]
