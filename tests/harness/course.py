"""The course's notebooks and plans, as files."""

import json

from vichinghi_lab.launcher.generate import ROOT

BANNER = ROOT / "notebooks" / "crew.svg"


def files(pattern):
    return sorted(path for folder in ("notebooks", "lessons") for path in (ROOT / folder).glob(pattern))


def cells(path, kind=None):
    everything = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return [
        cell | {"source": "".join(cell["source"])} for cell in everything if kind in (None, cell["cell_type"])
    ]


def place_of(path, cell_id):
    return [cell["id"] for cell in cells(path)].index(cell_id)
