"""A refutation is shown in its paper's symbols, and not by the arguments of our functions."""

import re

import pytest

from checker.claims.discovery import source_of
from checker.claims.plain import witness
from checker.claims.restating import restate
from checker.report.entry import instance

CATALOGUE = source_of(None).load()
KNOWN = [claim for claim in CATALOGUE.select(())[0] if claim.statement.erratum and claim.examples]


@pytest.mark.parametrize("claim", KNOWN, ids=lambda claim: claim.id)
def test_a_known_counterexample_names_no_argument(claim):
    (paper,) = (paper for paper in CATALOGUE.papers if claim.id.startswith(f"{paper.prefix}."))
    sizes = {name: high for name, (_, high) in claim.over.items()} or {claim.size_name: 4096}
    case = restate(claim, witness(claim.examples[0], at=sizes if claim.kind == "rate" else None))
    shown = instance(case, paper.symbols)[0].values
    assert not [name for name in shown if re.fullmatch("[a-z_]{3,}", name)]
