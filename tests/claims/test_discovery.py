import sys
from pathlib import Path

import pytest

from checker.claims import discovery
from checker.claims.discovery import Files, Installed, unknown_uses
from checker.claims.errors import UsageError


def claim(id, options=""):
    return f'@identity("{id}", given=x, {options})\ndef _(x): return x, x\n'


def load(path):
    return Files((Path(path),)).load()


@pytest.mark.parametrize("folder", ["properties", "my-claims", "json", "mine"])
@pytest.mark.parametrize("package", [False, True])
def test_sibling_and_relative_imports_define_each_claim_once(project, folder, package):
    if package:
        project.write(f"{folder}/__init__.py", claim("init"))
    project.write(f"{folder}/first.py", claim("a"))
    project.write(f"{folder}/lemma-3.1.py", "import first\nfrom . import first\n" + claim("b"))
    project.write(f"{folder}/statistics.py", "from statistics import fmean\n" + claim("c"))
    project.write(f"{folder}/deep/er.py", claim("d"))
    project.write(f"{folder}/.hidden/no.py", "raise SystemExit")
    project.write(f"{folder}/env/pyvenv.cfg", "")
    project.write(f"{folder}/env/lib/no.py", "raise SystemExit")
    assert set(load(folder).claims) - {"init"} == {"a", "b", "c", "d"}
    assert ("init" in load(folder).claims) == package
    assert set(load(f"{folder}/lemma-3.1.py").claims) == {"b"}


def test_a_folder_named_properties_imports_itself_by_that_name(project):
    project.write("properties/common.py", "ID = 'mine'")
    project.write("properties/a.py", "from properties.common import ID\n" + claim("a"))
    assert set(load("properties").claims) == {"a"}


def test_a_file_with_a_byte_order_mark_and_crlf_loads(project):
    file = project.write("a.py", claim("a"))
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert set(load(file).claims) == {"a"}


def test_an_edit_within_the_same_second_is_seen(project):
    for id in "ab":
        assert set(load(project.write("a.py", claim(id))).claims) == {id}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def f(:\n", r"(?s)a\.py:5: .*Correct the syntax.*def f\(:"),
        ("\nimport no_such_module\n", r"a\.py:6: ModuleNotFoundError.*install"),
        ("raise SystemExit(0)", r"a\.py:5: SystemExit"),
        (claim("a") * 2, r"a\.py:7: the id 'a' is already taken at .*a\.py:5\. Give"),
        (claim("a", "uses=['b']") + claim("b", "uses=['a']"), r"a\.py:\d: .* a uses b.*Remove"),
        (claim("a", "erratum=Erratum('big', '')"), r"a\.py:5: Severity 'big'"),
        (claim("a", "cite=3"), r"a\.py:5: .*cite.*as text"),
        ("", "There is no claim in a.py"),
    ],
)
def test_a_mistake_is_reported_with_its_place_and_remedy(project, text, message):
    with pytest.raises(UsageError, match=message):
        load(project.write("a.py", text))


def test_selection_is_in_reading_order_and_refuses_an_idle_pattern(project):
    catalogue = load(project.write("a.py", claim("eq-10") + claim("eq-9") + claim("lemma")))
    assert [claim.id for claim in catalogue.select(["eq-10", "eq*"])[0]] == ["eq-9", "eq-10"]
    with pytest.raises(UsageError, match=r"No claim matches 'lema'\. Did you mean 'lemma'"):
        catalogue.select(["eq*", "lema"])


def test_uses_may_name_a_claim_of_an_imported_sibling(project, monkeypatch):
    monkeypatch.setattr(discovery, "installed_papers", dict)
    project.write("b.py", claim("b"))
    catalogue = load(project.write("a.py", "import b\n" + claim("a", "uses=['b', 'nothing']")))
    assert [(claim.id, id) for claim, id in unknown_uses(catalogue)] == [("a", "nothing")]


def test_a_paper_is_found_by_its_entry_point_and_survives_a_broken_module(project, monkeypatch):
    project.write("paper/__init__.py", "PAPER = Paper('p', 'A paper')")
    project.write("paper/broken.py", "1 / 0")
    project.write("paper/section/lemma.py", claim("p.lemma"))
    project.write("paper-1.dist-info/entry_points.txt", "[ridgecheck.papers]\np = paper", "")
    project.write("paper-1.dist-info/METADATA", "Name: paper\nVersion: 1", "")
    sys.path.append(str(Path.cwd()))
    folder = discovery.installed_papers()["paper"]
    monkeypatch.setattr(discovery, "installed_papers", lambda: {"paper": folder})
    catalogue = Installed().load()
    assert [paper.title for paper in catalogue.papers] == ["A paper"]
    assert set(catalogue.claims) == {"p.lemma"}
    assert "broken.py:5: ZeroDivisionError" in catalogue.problems[0]
