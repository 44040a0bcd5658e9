"""Ties that no rational instance shows, as that of (x² − 2)² with 0."""

from checker.engines.search.landscape import Landscape, Reading

# A tie is suspected below this slack, where the optimiser stops, or below this gap against 0.
_SLACK, _GAP = 1e-9, 1e-14
# The gap must be this many times as large at this distance, on both sides along some axis.
_RISE, _DISTANCE = 1e4, 0.01
# Many a true strict inequality tends to a tie at an end, so this near one nothing is suspected.
_END = 1e-3


def touches(landscape: Landscape, reading: Reading) -> bool:
    """Whether the gap dips to nearly 0 inside the domain. A hypothesis may exclude just that."""
    free = [index for index, axis in enumerate(reading.axes) if not axis.steps]
    is_inside = all(_END < reading.point[index] < 1 - _END for index in free)
    is_tight = reading.slack < _SLACK or (reading.slack >= 1 and reading.gap < _GAP)
    if landscape.claim.options.get("assuming") or not (is_inside and is_tight):
        return False
    floor = _RISE * max(abs(reading.gap), _GAP)

    def rises(index: int, by: float) -> bool:
        point = list(reading.point)
        point[index] = min(max(point[index] + by, 0.0), 1.0)
        beside = landscape.read(point)
        return beside is not None and beside.gap > floor

    allowance, landscape.allowance = landscape.allowance, float("inf")
    dips = any(rises(index, -_DISTANCE) and rises(index, _DISTANCE) for index in free)
    landscape.allowance = allowance
    return dips
