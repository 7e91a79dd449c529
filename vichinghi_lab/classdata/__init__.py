"""The class's hands: result codes, the pool that keeps them, and the files that they travel in."""

from .pool import Outcome, Pool

__all__ = ["Outcome", "Pool"]
