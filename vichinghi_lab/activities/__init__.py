"""What a learner touches, as plain models: `handle(message)` and `state()`. They know no host."""

from importlib import import_module
from typing import Any

# Each explorer's public name, and its module here. Every host offers all of these.
EXPLORERS = {
    "FaceBuilder": "face_builder",
    "SampleSpace": "sample_space",
    "HandLab": "hand_lab",
    "Convergence": "convergence",
    "TwinCurve": "twin_curve",
    "ThirdTwin": "third_twin",
    "StrategyLab": "strategy_lab",
    "DeckDesigner": "deck_designer",
    "CountingLab": "counting_lab",
    "OpenLab": "open_lab",
}


def explorer_named(name: str) -> Any:
    """The class. Its module loads only now, and NumPy with it."""
    return getattr(import_module(f"{__name__}.{EXPLORERS[name]}"), name)
