"""The site and its slides in Chromium: three lessons, or with MLCOURSE_FULL the whole course."""

import os
import re
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from mlcourse.authoring.site import build_site
from mlcourse.course import Course
from tests.authoring.test_site import need_tools
from tests.browser.driver import PATIENCE, offline_page
from tests.course import LESSONS, ROOT, read

pytestmark = pytest.mark.xdist_group("site")  # so that the site is built once

WHOLE = bool(os.environ.get("MLCOURSE_FULL"))
CHOSEN = [path for path in LESSONS if WHOLE or path.name[:2] in ("00", "02", "05")]
DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 375, "height": 700}

PROSE = """() => {
    const copy = document.body.cloneNode(true);
    copy.querySelectorAll("pre, code, script, style, mjx-container").forEach((e) => e.remove());
    return copy.textContent;
}"""
LOADED = """() => [
    location.href,
    ...performance.getEntriesByType("resource").map((entry) => entry.name),
    ...[...document.querySelectorAll("[data-frames]")]
        .flatMap((slider) => JSON.parse(slider.dataset.frames))
        .map((frame) => new URL(frame.src, location).href),
]"""
IN_WORDS = """pictures => pictures.map((picture) => {
    const headline = picture.querySelector(".headline"), alt = picture.querySelector("img").alt;
    return headline ? `${headline.textContent}. ${alt}` : alt;
})"""
SLIDES = """() => Reveal.getSlides().map((slide, number) => {
    Reveal.slide(number);
    return {tall: slide.scrollHeight / slide.clientHeight,
        wide: slide.scrollWidth / slide.clientWidth, parts: slide.children.length};
})"""


class Site(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def folder(browser, tmp_path_factory):
    need_tools()
    course, root = ROOT, tmp_path_factory.mktemp("site")
    if not WHOLE:
        course = root / "course"
        (course / "exercises/keys").mkdir(parents=True)
        (course / "notebooks").mkdir()
        for lesson in CHOSEN:
            for path in ROOT.glob(f"*/{lesson.name}"):
                if path.parent.name in ("notebooks", "exercises"):
                    shutil.copy(path, course / path.parent.name)
    build_site(Course(course), root / "site")
    return root / "site"


@pytest.fixture(scope="module")
def address(folder):
    """Where the site is served: under a path, as it is on GitHub Pages."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Site, directory=folder.parent)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/site/"
        server.shutdown()


@pytest.fixture
def page(browser, address):
    """A page that fails its test on any error, failed request or request to the outside."""
    page, errors = offline_page(browser, base_url=address, viewport=DESKTOP), []
    page.on("console", lambda m: m.type == "error" and errors.append((m.text, m.location["url"])))
    page.on("pageerror", lambda error: errors.append((error.message, page.url)))
    yield page
    page.context.close()
    assert (errors, page.outside) == ([], [])


def visit(page, name):
    page.goto(name)
    page.evaluate(
        "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
    )
    if name.endswith(".slides.html"):
        page.wait_for_selector(".reveal.ready")


def test_every_page_is_whole_light_and_fits_a_phone(page, folder):
    def file_of(url):
        return folder.parent / unquote(urlsplit(url).path[1:])

    page.set_viewport_size(PHONE)
    links, ids = set(), {}
    for path in sorted(folder.rglob("*.html")):
        name = path.relative_to(folder).as_posix()
        visit(page, name)
        assert not re.findall(r"\$.*|\\[a-zA-Z(\[].*", page.evaluate(PROSE)), name
        assert not page.locator("mjx-merror, mjx-mtext[style*='red']").count(), name
        assert not page.locator("img:not([alt]), img[alt='']").count(), name
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], name

        loaded = set(map(file_of, page.evaluate(LOADED)))
        assert sum(file.stat().st_size for file in loaded) < 3_000_000, name
        ids[path] = page.locator("[id]").evaluate_all("all => all.map(e => e.id)")
        links |= set(page.locator("a[href]").evaluate_all("all => all.map(e => e.href)"))

    inside = [link for link in links if urlsplit(link).hostname == "127.0.0.1"]
    assert {file_of(link) for link in inside} >= set(ids) - {folder / "search.html"}
    for link in inside:
        assert file_of(link).is_file(), link
        assert unquote(urlsplit(link).fragment) in ["", "/", *ids.get(file_of(link), [])], link


def test_search_finds_a_term_in_its_lesson_and_the_glossary(page):
    visit(page, "index.html")
    page.get_by_placeholder("Search").fill("posterior")
    page.keyboard.press("Enter")
    page.get_by_text("Search finished").wait_for()
    found = page.locator("ul.search > li > a").all_inner_texts()
    assert "Glossary" in found and any(title.startswith("05") for title in found)
    page.wait_for_function(f"document.querySelectorAll('.context').length == {len(found)}")
    assert "\\" not in page.locator("ul.search").inner_text()


def test_search_works_without_a_server(page, folder):
    page.goto(f"{(folder / 'search.html').as_uri()}?q=posterior")
    page.get_by_text("Search finished").wait_for()
    assert "Glossary" in page.locator("ul.search").inner_text()


@pytest.mark.parametrize("lesson", CHOSEN, ids=lambda path: path.stem)
def test_a_lesson_has_its_pictures_and_each_slider_changes_one(page, lesson):
    outputs = [output for cell in read(lesson).cells for output in cell.get("outputs", [])]
    stored = [output for output in outputs if "image/png" in output.get("data", {})]
    explorers = [output for output in stored if output.data["text/plain"].startswith("Explorer")]
    visit(page, f"notebooks/{lesson.stem}.html")
    alts = page.locator(".picture").evaluate_all(IN_WORDS)
    for words, output in zip(alts, stored, strict=True):
        assert words.endswith(output.metadata["image/png"]["alt"])

    shown = page.locator(".picture:has(input)").all()
    for picture, output in zip(shown, explorers, strict=True):
        assert ("notebook" in picture.inner_text()) == ("," in output.data["text/plain"])
        ends = set()
        for key in ("Home", "End"):
            picture.locator("input").press(key)
            expect(picture.locator("[aria-busy]")).to_have_count(0, timeout=PATIENCE)
            ends.add((picture.locator("output").inner_text(), picture.locator("img").screenshot()))
        (low, first), (high, last) = ends
        assert low != high and first != last


@pytest.mark.parametrize("lesson", CHOSEN, ids=lambda path: path.stem)
def test_a_deck_has_every_output_and_formula_and_no_slide_overflows(page, folder, lesson):
    visit(page, f"notebooks/{lesson.stem}.slides.html")
    slides = page.evaluate(SLIDES)
    assert [s for s in slides if s["tall"] > 1 or s["wide"] > 1 or s["parts"] < 2] == []
    html = (folder / f"notebooks/{lesson.stem}.html").read_text("utf-8")
    assert page.locator(".slides .output").count() >= html.count('<div class="output ')
    assert page.locator(".slides mjx-container").count() == html.count('class="math ')
    assert page.locator(".slides .picture").count() == html.count('class="picture"')


def test_what_is_too_long_for_one_slide_continues_on_the_next(page):
    lines = [f"line {number}" for number in range(60)]
    code = "".join(f"<span>{line}</span>\n" for line in lines)
    items = "".join(f"<li>{line}\n</li>" for line in lines)

    def lengthen(route):
        extra = f"<h2>Long</h2><div class=long><pre>{code}</pre></div><ol class=long>{items}</ol>"
        response = route.fetch()
        start = '<div id="lesson">'
        route.fulfill(response=response, body=response.text().replace(start, start + extra))

    page.route("**/*.slides.html", lengthen)
    visit(page, "notebooks/02_accuracy_and_cutoffs.slides.html")
    assert max(slide["tall"] for slide in page.evaluate(SLIDES)) == 1
    assert "".join(page.locator(".long").all_text_contents()).splitlines() == lines * 2


def test_a_slider_works_on_a_slide_and_then_gives_the_keys_back(page):
    visit(page, "notebooks/02_accuracy_and_cutoffs.slides.html")
    number = page.evaluate("Reveal.getSlides().findIndex(slide => slide.querySelector('input'))")
    page.evaluate(f"Reveal.slide({number})")
    image = page.locator(".present .picture img")
    before = image.get_attribute("src")
    page.locator(".present input").click(position={"x": 5, "y": 15})
    expect(image).not_to_have_attribute("src", before, timeout=PATIENCE)
    page.keyboard.press("ArrowRight")
    assert page.evaluate("Reveal.getIndices().h") == number + 1
