"""The pages, in headless Chromium."""

import shutil

import pytest
from samples import HARD, TEXTBOOK, TEXTBOOK_SOLUTION

from sudokit import Grid, Rules, trace
from sudokit._learn.trace import page as trace_page
from sudokit._learn.trace.summary import Run
from sudokit._render.player import Slide, slideshow
from sudokit._render.scene import Scene

OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
# The digit in each cell, read from where it is drawn.
BOARD = """() => {
  const cells = Array(81).fill(0), at = (text, axis) => (text.getAttribute(axis) - 22) / 48 | 0;
  for (const text of document.querySelectorAll("#digits text"))
    cells[at(text, "y") * 9 + at(text, "x")] = Number(text.textContent);
  return cells;
}"""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens HTML. The test fails if the page reports an error or asks for another file."""
    page = browser.new_page()
    problems = []
    page.on("pageerror", problems.append)
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda asked: asked.url.endswith("page.html") or problems.append(asked.url))

    def opened(html, width=1100):
        (tmp_path / "page.html").write_text(html, "utf-8")
        page.set_viewport_size({"width": width, "height": 700})
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield opened
    page.close()
    assert problems == []


def traced(puzzle, limit=None):
    return trace_page.page(Run(Grid(puzzle), limit, False))


def step(page):
    return int(page.input_value("#scrub"))


def test_scrubbing_100000_events_shows_the_true_board_and_stack(open_page):
    page = open_page(traced(HARD, 100_000))
    events = list(trace(HARD, limit=100_000))
    last_of_each_kind = {event.kind: number for number, event in enumerate(events[:-1], 1)}
    for number in [*last_of_each_kind.values(), 54_321, 1]:
        cells = list(Grid(HARD).cells)
        for event in events[:number]:
            is_shown = event.kind == "place" or event is events[number - 1]
            cells[event.cell[0] * 9 + event.cell[1]] = event.digit * is_shown
        page.fill("#scrub", str(number))
        assert page.evaluate(BOARD) == cells
        assert page.locator("#stack li").count() == event.depth + 1
        assert page.locator("#houses rect").count() == 9 * (event.kind == "reject")
        if event.kind == "reject":
            x, y = (float(page.get_attribute("#strikes circle", axis)) for axis in ("cx", "cy"))
            assert ((y - 22) // 48, (x - 22) // 48) == event.blocker
    page.click("#last")
    assert page.inner_text("#heading") == "Stopped at the limit"


def test_keyboard_and_mouse(open_page):
    page = open_page(traced(TEXTBOOK))
    for key, expected in ("ArrowLeft", 0), ("ArrowRight", 1), ("PageDown", 419), ("End", 41_810):
        page.keyboard.press(key)
        assert step(page) == expected
    assert page.evaluate(BOARD) == list(Grid(TEXTBOOK_SOLUTION).cells)
    for button, expected in ("previous", 41_809), ("first", 0), ("next", 1):
        page.click(f"#{button}")
        assert step(page) == expected
    page.click("#plot")
    assert step(page) == pytest.approx(41_810 / 2, rel=0.02)


def test_play_pause_and_stop_at_the_end(open_page):
    page = open_page(traced(TEXTBOOK))
    page.keyboard.press("Space")
    page.locator("#position", has_not_text="Step 0 ").wait_for()
    page.click("#play")
    paused_at = step(page)
    page.wait_for_timeout(400)
    assert step(page) == paused_at
    page.fill("#scrub", "41000")
    page.select_option("#speed", "10000")
    page.click("#play")
    page.locator("#heading", has_text="Solved").wait_for()
    assert page.inner_text("#play") == "Play"


@pytest.mark.parametrize(
    "grid", [Grid([0] * 1296), Grid([0] * 16, Rules.jigsaw("<<<& <'&& ''>& '>>>"))], ids=["36", "4"]
)
def test_it_fits_a_phone(open_page, grid):
    page = open_page(traced(grid, 3000), width=320)
    page.click("#last")
    assert page.evaluate("() => document.documentElement.scrollWidth") == 320
    button = page.locator("#next").bounding_box()
    assert button["height"] >= 44
    assert button["y"] < 568


def test_slides_go_both_ways_and_text_stays_text(open_page):
    markup = "</script><b>$title & é</b><!--"
    grids = [Grid(TEXTBOOK), Grid(TEXTBOOK_SOLUTION), Grid(HARD)]
    page = open_page(slideshow((Slide(Scene(g), markup, markup) for g in grids), title=markup))
    for number in 2, 0, 1:
        page.locator("#steps button").nth(number).click()
        assert page.evaluate(BOARD) == list(grids[number].cells)
    assert {page.title(), *map(page.inner_text, ["h1", "#heading", "#caption"])} == {markup}


def test_slides_count_from_one_and_have_a_key(open_page):
    page = open_page(slideshow([Slide(Scene(Grid(TEXTBOOK)), "", "")] * 3, title=""))
    assert page.inner_text("#position") == "Step 1 of 2"
    assert page.locator("#steps .number").all_inner_texts() == ["1", "2", ""]
    page.click("#last")
    assert page.inner_text("#position") == "Done"
    assert page.locator("#key li:has([stroke-dasharray])").inner_text() == "makes its end false"
