"""The page in Chromium. test_reading.py has what is tested in Firefox too."""

import pytest
from msgspec.structs import replace

from checker.report import html
from checker.report.model import Report


@pytest.fixture
def visit(chromium, eventful, tmp_path):
    """Opens a report. No test may cause a request, a dialog or a message in the console."""
    trouble, pages, file = [], [], tmp_path / "index.html"

    def open_page(report=eventful, anchor="", **options):
        file.write_text(html.render(report), "utf-8")
        page = chromium.new_page(**options)
        pages.append(page)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda event: trouble.append(str(event)))
        own = (file.as_uri(), "data:")
        page.on("request", lambda sent: sent.url.startswith(own) or trouble.append(sent.url))
        page.goto(file.as_uri() + anchor)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not trouble


def shown(page):
    return page.locator(".claim:visible").evaluate_all("claims => claims.map(claim => claim.id)")


def claim(page, id):
    return page.locator(f'[id="{id}"]')


def words(locator):
    return " ".join(locator.inner_text().split())


def style(locator, *names):
    return locator.first.evaluate("(e, names) => names.map(n => getComputedStyle(e)[n])", names)


def test_the_first_screen_gives_the_gate_the_counts_and_the_worst_failures(visit):
    page = visit(viewport={"width": 1280, "height": 800})
    assert "The gate is red. The run is partial" in words(page.locator(".gate"))
    assert "New refutation: news" in words(page.locator(".gate"))
    paper = page.locator("article").first
    assert "5 statements: 1 proved, 4 refuted. 4 refutations come from 3 causes." in words(paper)
    assert page.locator(".provenance").first.inner_text() == "Nobody has confirmed it."
    failures = paper.locator(".rows a")
    assert failures.all_inner_texts() == [
        "Source of p.main",
        "Source of p.gap",
        "A term is dropped",
        "p.aside",
    ]
    assert failures.last.bounding_box()["y"] < 780
    looks = [
        tuple(style(page.locator(f"article .tag.tone-{tone}"), "color", "backgroundColor"))
        for tone in ("typo", "false-as-stated", "no-erratum")
    ]
    assert len(set(looks)) == 3


def test_a_few_claims_of_no_paper_are_green_and_open(visit, eventful):
    page = visit(Report(seed=0, profile="quick", claims=eventful.claims[:2]))
    assert "Green means that each refutation was on record" in words(page.locator(".gate"))
    slip = words(claim(page, "p.a-slip"))
    assert "Left side 9 Right side 8" in slip
    assert "Correction p.a-slip.corrected ✓ proved 𝑎 ≤ 2 𝑏" in slip
    assert "ridgecheck run p.a-slip --profile quick --seed 0" in slip


def test_a_run_that_reached_no_claim_still_has_a_page(visit, eventful):
    assert "The gate is red" in words(visit(replace(eventful, claims=())).locator(".gate"))


def test_filters_combine_and_clear(visit, eventful):
    page = visit()
    page.select_option("[name=paper]", label="Paper P")
    page.select_option("[name=verdict]", "refuted")
    assert shown(page) == ["p.a-slip", "p.aside", "p.gap", "p.main"]
    page.select_option("[name=verdict]", "false as stated")
    assert shown(page) == ["p.aside", "p.main"]
    page.select_option("[name=kind]", "inequality")
    assert shown(page) == ["p.aside"]
    page.fill("[name=words]", "absent")
    assert page.get_by_role("status").inner_text().startswith("No claim matches")
    page.get_by_role("button", name="Clear").click()
    assert len(shown(page)) == len(eventful.claims)
    for search, found in [("SPECTRA theoreme 3.1", ["p.sound"]), ("even", ["p.gap.corrected"])]:
        page.fill("[name=words]", search)
        assert shown(page) == found


def test_every_link_has_one_target_and_opens_it_despite_filters(visit):
    page = visit(anchor="#q.main")
    assert claim(page, "q.main").locator(".plot").is_visible()
    ids = page.locator("[id]").evaluate_all("all => all.map(e => '#' + e.id)")
    links = page.locator("a").evaluate_all("all => all.map(e => e.getAttribute('href'))")
    assert len(ids) == len(set(ids))
    assert set(links) <= set(ids)
    for _ in range(2):  # The second click changes no address.
        page.select_option("[name=verdict]", "proved")
        page.locator('.graph a[href="#p.gap"]').click()
        claim(page, "p.gap").locator(".verdict").wait_for()
        assert 0 < claim(page, "p.gap").bounding_box()["y"] < 200


def test_the_keyboard_alone_finds_and_opens_a_claim(visit):
    page = visit()
    page.keyboard.press("/")
    page.keyboard.type("spectra")
    for _ in range(page.locator("form :is(select, button)").count() + 1):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert claim(page, "p.sound").locator(".verdict").is_visible()


def test_users_text_stays_text(visit, markup):
    page = visit(anchor="#unruly")
    assert page.locator("img, script").count() == 1
    assert claim(page, "unruly").inner_text().count(markup) >= 12
    assert "\n    solve(X, y)" in claim(page, "news").locator("pre").first.inner_text()
    assert r"\nonsense{<b>}" in claim(page, "q.stale").inner_text()


def test_dark_mode_prints_in_black_on_white_with_the_filtered_claims_open(visit):
    page = visit(color_scheme="dark")
    assert style(page.locator("body"), "backgroundColor") == ["rgb(23, 25, 28)"]
    page.select_option("[name=verdict]", "typo")
    page.evaluate(
        "addEventListener('beforeprint', () => window.printed = "
        "[...document.querySelectorAll('.claim[open]:not([hidden])')].map(claim => claim.id))"
    )
    assert page.pdf().startswith(b"%PDF")
    assert page.evaluate("printed") == ["p.a-slip", "unruly"]
    assert not claim(page, "p.a-slip").evaluate("claim => claim.open")
    page.emulate_media(media="print")
    ink = style(page.locator("body"), "backgroundColor", "color")
    assert ink == ["rgb(255, 255, 255)", "rgb(31, 32, 35)"]
    parts = page.locator("nav, .papers, section").locator("visible=true")
    assert parts.evaluate_all("all => all.map(e => e.id)") == ["part:summary", "part:statements"]
    assert page.locator(".provenance").first.is_visible()


def test_without_scripts_a_claim_still_opens(visit):
    page = visit(java_script_enabled=False)
    assert not page.locator("form").is_visible()
    claim(page, "p.sound").locator("summary").click()
    assert claim(page, "p.sound").locator("math").first.is_visible()
