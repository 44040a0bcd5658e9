"""Files written by the first release open whole. Never regenerate them."""

import json
from pathlib import Path

import pytest

from checker.report import html
from checker.report.baseline import Baseline
from checker.report.certificates import Certificate
from checker.report.model import Report
from checker.report.power import PowerReport
from checker.report.storage import encode, read

STORED = Path(__file__).with_name("format_1")


def holds(new, old):
    """Whether everything in the old data is in the new, which may have gained fields."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("report", Report),
        ("baseline", Baseline),
        ("certificate", Certificate),
        ("mutants", PowerReport),
    ],
)
def test_nothing_is_lost_in_reading(name, model):
    file = STORED / f"{name}.json"
    stored = json.loads(file.read_bytes())
    assert stored.pop("format") == 1
    assert holds(json.loads(encode(read(file, model, name))), stored)


def test_the_report_can_be_drawn():
    assert "textbook.hoeffding" in html.render(read(STORED / "report.json", Report, "report"))


def test_the_certificate_replays(project):
    examples = Path(__file__).parents[2] / "examples"
    assert project.command("replay", STORED / "certificate.json", "--claims", examples).status == 0
