import pytest
from playwright.sync_api import sync_playwright

from tests.browser.tab import Tab, launch
from tests.serving import Redis, Server


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "ERROR" not in running.output, running.output


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, request):
    """Opens a new visitor's tab. Console errors and outside requests fail the test."""
    contexts, tabs = [], []

    def open_tab(address="", beside=None, **options):
        if not beside:
            contexts.append(
                browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options)
            )
        url = address if "://" in address else request.getfixturevalue("server").url + address
        tabs.append(Tab(beside.page.context if beside else contexts[-1], url))
        return tabs[-1]

    yield open_tab
    for context in contexts:
        context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []
