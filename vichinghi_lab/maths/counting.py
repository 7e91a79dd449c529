"""Polynomials that count. Entry k of a list is the number of ways to take k cards.

Multiplying two such polynomials counts the ways to take cards from two heaps together.
"""

from decimal import Decimal
from fractions import Fraction
from operator import mul

from .progress import tick


def binomials(n: int, most: int) -> list[int]:
    """C(n, 0), C(n, 1)… up to C(n, most): the ways to take cards from a heap of n."""
    row = [1]
    for k in range(min(n, most)):
        row.append(row[-1] * (n - k) // (k + 1))
    return row


def coefficient(a: list[int], b: list[int], k: int) -> int:
    """Entry k of the product of two polynomials."""
    tick()
    low, high = max(0, k - len(b) + 1), min(k, len(a) - 1)
    return sum(map(mul, a[low : high + 1], reversed(b[k - high : k - low + 1]))) if low <= high else 0


def product(a: list[int], b: list[int], most: int) -> list[int]:
    return [coefficient(a, b, k) for k in range(min(len(a) + len(b) - 1, most + 1))]


def power(a: list[int], n: int, most: int) -> list[int]:
    """aⁿ, where a[0] is 1. For b = aⁿ, a·b′ = n·a′·b gives each entry from the ones before it."""
    if n == 1:
        return a[: most + 1]
    b = [1]
    for k in range(1, min(n * (len(a) - 1), most) + 1):
        tick()
        b.append(sum(((n + 1) * j - k) * a[j] * b[k - j] for j in range(1, min(k + 1, len(a)))) // k)
    return b


def unpacked(number: int, width: int) -> list[int]:
    """The entries of a polynomial that is held as one integer, `width` bytes to an entry."""
    raw = number.to_bytes((number.bit_length() + 7) // 8, "little")
    return [int.from_bytes(raw[at : at + width], "little") for at in range(0, len(raw), width)]


class _LongFraction(Fraction):
    """Python refuses to print an int of more than 4,300 digits, but prints a Decimal of any length."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{Decimal(self.numerator)}/{Decimal(self.denominator)}"

    def __repr__(self) -> str:
        return f"Fraction({Decimal(self.numerator)}, {Decimal(self.denominator)})"


def printable(value: Fraction) -> Fraction:
    """The same number, safe to leave at the end of a notebook cell."""
    return _LongFraction(value) if max(value.numerator, value.denominator).bit_length() > 14_000 else value
