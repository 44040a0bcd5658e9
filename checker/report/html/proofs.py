"""Lays out what a proof rests on, in rows from the theorem down. pictures.html draws it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

from checker.claims.result import Result
from checker.report.account import grade

NODE_HEIGHT = 38
_ROW_HEIGHT, _GAP, _MARGIN = 72, 12, 4
_WIDEST_ROW = 860
_CHARACTER = 6.4
_SWEEPS = 8


@dataclass(eq=False)
class Node:
    """A step or, with no id, the place where a line crosses a row."""

    row: int
    id: str = ""
    label: str = ""
    width: float = 0.0
    x: float = 0.0
    above: list["Node"] = field(default_factory=list)
    below: list["Node"] = field(default_factory=list)

    @property
    def y(self) -> int:
        return _MARGIN + self.row * _ROW_HEIGHT


@dataclass(frozen=True)
class Graph:
    width: int
    height: int
    nodes: list[Node]
    lines: list[tuple[bool, str]]
    """Whether each leads to a refuted step, and its SVG path."""


def lay_out(theorem: Result, results: Mapping[str, Result], prefix: str) -> Graph:
    uses = _direct_uses(theorem, results)
    nodes = _in_rows(uses, results, prefix)
    broken: set[str] = set()
    for id in TopologicalSorter(uses).static_order():
        if (id in results and results[id].verdict == "refuted") or broken.intersection(uses[id]):
            broken.add(id)
    rows: list[list[Node]] = [[] for _ in range(1 + max(node.row for node in nodes.values()))]
    for node in nodes.values():
        rows[node.row].append(node)
    routes = _routes(uses, nodes, rows)
    for sweep in range(2 * _SWEEPS + 1):
        for row in reversed(rows) if sweep % 2 else rows:
            _place(row, upwards=bool(sweep % 2), settling=sweep > _SWEEPS)
    everything = [node for row in rows for node in row]
    left = min(node.x - node.width / 2 for node in everything) - _MARGIN
    for node in everything:
        node.x = round(node.x - left)
    return Graph(
        round(max(node.x + node.width / 2 for node in everything)) + _MARGIN,
        rows[-1][0].y + NODE_HEIGHT + _MARGIN,
        sorted(nodes.values(), key=lambda node: (node.row, node.x)),
        sorted((id in broken, _path(upper, lower)) for upper, lower, id in routes),
    )


def _direct_uses(theorem: Result, results: Mapping[str, Result]) -> dict[str, list[str]]:
    """The steps of each proof, without those that it also reaches through another step."""
    uses: dict[str, list[str]] = {}
    waiting = [theorem.id]
    for id in waiting:
        if id not in uses:
            uses[id] = list(dict.fromkeys(results[id].statement.uses)) if id in results else []
            waiting += uses[id]
    under: dict[str, set[str]] = {}
    for id in list(TopologicalSorter(uses).static_order()):
        indirect = set().union(*(under[step] for step in uses[id]))
        under[id] = indirect.union(uses[id])
        uses[id] = [step for step in uses[id] if step not in indirect]
    return uses


def _in_rows(
    uses: Mapping[str, list[str]], results: Mapping[str, Result], prefix: str
) -> dict[str, Node]:
    """Each step goes in the first row that is below all its users and has room."""
    nodes: dict[str, Node] = {}
    highest = dict.fromkeys(uses, 0)
    taken = [0.0] * len(uses)
    for id in reversed(list(TopologicalSorter(uses).static_order())):
        label = id.removeprefix(f"{prefix}.")
        state = f"✓ {grade(results[id])}" if id in results else "not in this run"
        width = 2 * round(_CHARACTER * max(len(label), len(state)) / 2) + 16
        row = highest[id]
        while taken[row] and taken[row] + width > _WIDEST_ROW:
            row += 1
        taken[row] += width + _GAP
        nodes[id] = Node(row, id, label, width)
        for step in uses[id]:
            highest[step] = max(highest[step], row + 1)
    return nodes


def _routes(
    uses: Mapping[str, list[str]], nodes: Mapping[str, Node], rows: list[list[Node]]
) -> list[tuple[Node, Node, str]]:
    """Links between neighbouring rows, and the step that each leads to. Lines to a step merge."""
    routes = []
    trunks = {id: {node.row: node} for id, node in nodes.items()}
    for id, steps in uses.items():
        for step in steps:
            trunk, upper = trunks[step], nodes[id]
            for row in range(upper.row + 1, nodes[step].row + 1):
                joined = row in trunk
                lower = trunk.setdefault(row, Node(row))
                upper.below.append(lower)
                lower.above.append(upper)
                routes.append((upper, lower, step))
                if joined:
                    break
                rows[row].append(upper := lower)
    return routes


def _place(row: list[Node], *, upwards: bool, settling: bool) -> None:
    """Move each node as near to the mean of its neighbours as the others in its row allow."""
    for node in row:
        neighbours = node.above + node.below if settling else node.below if upwards else node.above
        node.x = fmean(other.x for other in neighbours or [node])
    row.sort(key=lambda node: node.x)
    offsets = [0.0]
    for first, second in pairwise(row):
        offsets.append(offsets[-1] + (first.width + second.width) / 2 + _GAP)
    # Nodes that would overlap move as one block, about the mean of their wishes.
    blocks: list[list[float]] = []
    for node, offset in zip(row, offsets, strict=True):
        blocks.append([node.x - offset])
        while len(blocks) > 1 and fmean(blocks[-2]) > fmean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    starts = [start for block in blocks for start in [fmean(block)] * len(block)]
    for node, start, offset in zip(row, starts, offsets, strict=True):
        node.x = start + offset


def _path(upper: Node, lower: Node) -> str:
    start = upper.y + NODE_HEIGHT
    middle = (start + lower.y) // 2
    through = "" if lower.id else f"v{NODE_HEIGHT}"
    return f"M{upper.x} {start}C{upper.x} {middle} {lower.x} {middle} {lower.x} {lower.y}{through}"
