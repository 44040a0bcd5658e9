"""The report of a solver, whose checks pass or fail and which has no errata or proofs."""

import shlex
from collections import Counter
from importlib.resources import files
from textwrap import indent

from checker.claims.result import Result
from checker.engines.wording import count
from checker.report.terminal import Page
from checker.report.text import Row, printable, statement_rows, wrap
from checker.report.view import View

_STATES = {"supported": "passed", "refuted": "failed", "unchecked": "skipped"}
_UNDECIDED = "undecided"
_COLUMNS = 96
_COLOURS = {"passed": "green", "skipped": "yellow"}


def snippet_name(id: str) -> str:
    return f"snippets/{id}.py"


def script(result: Result) -> str:
    """The code that shows a failure. The first release kept it after the witness's note."""
    witness = result.counterexample
    return witness.script or witness.note.partition("\n\n")[2] if witness else ""


def check_rows(result: Result, command: str = "") -> list[Row]:
    shown = result.counterexample.shown if result.counterexample else {}
    return [
        *statement_rows(result.statement),
        ("Outcome", result.summary),
        ("Problem", ", ".join(f"{name} = {value}" for name, value in shown.items())),
        ("Its code", script(result)),
        ("Traceback", result.traceback),
        ("Reproduce", command),
    ]


class SolverView(View):
    def state(self, result: Result) -> str:
        return _STATES.get(result.verdict, _UNDECIDED)

    def rows(self, result: Result) -> list[Row]:
        return check_rows(result, self.report.reproduce(result.id))

    def summary(self, width: int) -> Page:
        """One fault often fails many checks, so only the first script is printed."""
        page, troubled = Page(), self._troubled()
        for result in list(filter(script, troubled))[:1]:
            page.heading(f"# To reproduce {result.id}:")
            page.line(script(result))
        for result in troubled:
            page.heading(result.id, "red")
            page.paragraph(result.summary, 4, width)
            if script(result):
                command = shlex.join(["python", str(self.out / snippet_name(result.id))])
                page.line(f"    $ {command}", "dim")
        if page:
            page.line()
        margin = max((len(result.id) for result in self.report.claims), default=0)
        for result in self.report.claims:
            state = self.state(result)
            text = result.summary if state == "skipped" else result.statement.title
            label = state if state in _COLOURS else state.upper()
            page.line(f"{label:<9} {result.id:<{margin}}  {text}", _COLOURS.get(state, "red"))
        page.line()
        for remark in self._remarks():
            page.paragraph(remark, 0, width, "red")
        page.line(self._conclusion(), f"bold {'green' if self.report.green else 'red'}")
        return page

    def documents(self) -> dict[str, bytes | None]:
        scripts = {snippet_name(result.id): script(result) for result in self.report.claims}
        return {
            **{name: f"{code}\n".encode() if code else None for name, code in scripts.items()},
            "index.html": self._page().encode(),
            "errata.md": self._failures().encode(),
        }

    def _page(self) -> str:
        from jinja2 import StrictUndefined, Template

        from checker.report.html import scripts

        template = Template(
            (files(__package__) / "solver.html").read_text("utf-8"),
            autoescape=True,
            undefined=StrictUndefined,
            finalize=lambda value: value if hasattr(value, "__html__") else printable(str(value)),
        )
        troubled = self._troubled()
        return str(
            template.render(
                report=self.report,
                results=[*troubled, *(r for r in self.report.claims if r not in troubled)],
                state=self.state,
                rows=self.rows,
                remarks=self._remarks(),
                conclusion=self._conclusion(),
                **scripts("copy.js"),
            )
        )

    def _failures(self) -> str:
        blocks = ["# Failed checks", "The checks that the solver failed.", self._conclusion()]
        for result in self._troubled():
            if self.state(result) == "failed":
                # Indented, a solver's message is code that nothing in it can break out of.
                parts = wrap(result.summary, _COLUMNS), script(result).splitlines()
                texts = [*map("\n".join, parts), f"$ {self.report.reproduce(result.id)}"]
                blocks += [f"## `{result.id}`", indent(printable("\n\n".join(texts)), "    ")]
        return "\n\n".join(filter(None, blocks)) + "\n"

    def _troubled(self) -> list[Result]:
        """The plainest check leads, since its fault often explains the others."""
        troubled = [result for result in self.report.claims if self.state(result) not in _COLOURS]
        return sorted(troubled, key=lambda result: not result.id.endswith(".reference"))

    def _remarks(self) -> list[str]:
        return [finding.message for finding in self.report.findings if not finding.claim]

    def _conclusion(self) -> str:
        report = self.report
        states = Counter(map(self.state, report.claims))
        others = [f", {states[name]} {name}" for name in (_UNDECIDED, "skipped") if states[name]]
        return (
            f"The gate is {'green' if report.green else 'red'}: {states['failed'] or 'none'} of "
            f"{count(len(report.claims), 'check')} failed{''.join(others)} ({report.profile} "
            f"profile, seed {report.seed})."
        )
