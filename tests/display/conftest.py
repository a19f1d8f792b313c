import itertools
from contextlib import ExitStack, closing

import pytest
from display.counter import SIZES, Counter, chromium, find_chromium
from playwright.sync_api import expect

expect.set_options(timeout=20_000)  # for a busy machine


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        pytest.skip("Chromium is not installed")
    with chromium() as browser:
        yield browser


@pytest.fixture
def counter(tmp_path):
    """Opens a kitchen with its display, on a bundled recipe's title, a Recipe, or nothing."""
    numbers = itertools.count()
    with ExitStack() as opened:
        yield lambda *recipe, **options: opened.enter_context(
            closing(Counter(tmp_path / str(next(numbers)), *recipe, **options))
        )


@pytest.fixture
def page(browser):
    """A tablet. An error in the page's scripts fails the test."""
    width, height = SIZES["tablet-on-its-side"]
    errors = []
    with browser.new_context(viewport={"width": width, "height": height}, reduced_motion="reduce") as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors
