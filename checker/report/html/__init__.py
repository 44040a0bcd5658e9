"""The report as one HTML page that needs nothing else, and one claim for a notebook."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any, get_args

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from checker.claims.result import PASSING, Result, Verdict
from checker.claims.run import FALSE_REFUTATION_BUDGET
from checker.engines.wording import count
from checker.report import account, causes, entry, standing
from checker.report.html import plots, proofs
from checker.report.html.formulas import linked, prose, typeset
from checker.report.model import Report
from checker.report.text import printable

_ASSETS = files(__name__) / "assets"


def render(report: Report) -> str:
    red: dict[str, list[str]] = {}
    for finding in report.findings:
        red.setdefault(finding.claim, []).append(finding.cause)
    return _fill(
        "page.html",
        report=report,
        results=report.by_id(),
        accounts=account.accounts(report),
        red=red,
        style=_asset("claim.css") + _asset("page.css"),
        **scripts("search.js", "copy.js", "page.js"),
        font=Markup(b64encode((_ASSETS / "latinmodern-math.woff2").read_bytes()).decode()),
    )


def render_result(result: Result) -> str:
    """A fragment whose styles leave the page around it alone."""
    return _fill("notebook.html", result=result, results={}, style=_asset("claim.css"))


def scripts(*names: str) -> dict[str, str]:
    """A page's `script`, and the `script_hash` by which its security policy lets only that run."""
    script = Markup("").join(map(_asset, names))
    return {"script": script, "script_hash": b64encode(sha256(script.encode()).digest()).decode()}


def _fill(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def _asset(name: str) -> Markup:
    return Markup((_ASSETS / name).read_text("utf-8"))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters.update(
        typeset=typeset,
        prose=prose,
        linked=linked,
        counted=count,
        grouped="{:,}".format,
        standing=standing.standing,
        grade=standing.grade,
    )
    environment.globals.update(
        plots=plots,
        proofs=proofs,
        parts=entry.parts,
        cause_of=causes.cause_of,
        is_ours=account.is_ours,
        told=account.told,
        grade=standing.grade,
        correction=account.correction,
        corrects=account.corrects,
        standing=standing.standing,
        trace=standing.trace,
        GRAVITY=account.GRAVITY,
        PASSING=PASSING,
        FALSE_REFUTATION_BUDGET=FALSE_REFUTATION_BUDGET,
        VERDICTS=get_args(Verdict),
    )
    return environment
