"""The game and the course on paper. `make` gives the PDFs; the `print` command and `Printer` call it."""

from .order import LESSONS, PARTS, make

__all__ = ["LESSONS", "PARTS", "make"]
