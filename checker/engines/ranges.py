"""The values that a symbol took, condensed for a reader."""

import math
import re
from collections.abc import Iterable, Sequence

# A number that stands alone, and not as part of a name such as t10 or μ0.
_NUMBER = re.compile(r"(?<![\w.])(-?\d+(?:/\d+|(?:\.\d+)?(?:e[-+]?\d+)?))(?![\w.]*\w)")
_MOST_KINDS, _MOST_LISTED = 10, 4
_HARD_TO_READ = re.compile(r"\.|\d{4}/|/\d{4}|\d{7}")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")


def condensed(texts: Iterable[str]) -> str:
    """Texts that differ only in their numbers become one line, with the range of each number."""
    kinds: dict[tuple[str, ...], list[list[str]]] = {}
    for text in dict.fromkeys(texts):
        pieces = _NUMBER.split(_THOUSANDS.sub("", text))
        kinds.setdefault(tuple(pieces[::2]), []).append(pieces[1::2])
    told = []
    for words, rows in kinds.items():
        spans = [_span(column, alone=words == ("", "")) for column in zip(*rows, strict=True)]
        told.append("".join(a + b for a, b in zip(words, [*spans, ""], strict=True)))
    more = len(told) - _MOST_KINDS
    return "\n".join([*told[:_MOST_KINDS], *[f"and {more} more"] * (more > 0)])


def entries(texts: Iterable[str]) -> str:
    """The range of all the numbers in some arrays."""
    # A long array is cut short, perhaps within its last number.
    whole = (text.rpartition(",")[0] if text.endswith("…") else text for text in texts)
    numbers = [number for text in whole for number in _NUMBER.findall(text)]
    return f"entries {_span(numbers, alone=True)}" if numbers else "various"


def _span(numbers: Sequence[str], *, alone: bool) -> str:
    def value(number: str) -> float:
        top, _, bottom = number.partition("/")
        return float(top) / (float(bottom or 1) or math.nan)

    distinct = [
        f"{value(number):.4g}" if _HARD_TO_READ.search(number) else number
        for number in sorted(dict.fromkeys(numbers), key=value)
    ]
    if len(distinct) == 1 or (alone and len(distinct) <= _MOST_LISTED):
        return ", ".join(distinct)
    return f"{distinct[0]} to {distinct[-1]}" if alone else f"[{distinct[0]}…{distinct[-1]}]"
