import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import LAN_HOST, LAPTOP, Person, lan_url
from tests.support.services import chromium_program


# Not for the whole session: while Playwright runs, so does its event loop, and async tests could not start theirs.
@pytest.fixture(scope="module")
def chromium():
    path = chromium_program()
    with sync_playwright() as playwright:
        arguments = [f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@pytest.fixture
def person(chromium):
    """Call with a server, and a device. The test fails if any page raises."""
    contexts, problems = [], []

    def arrive(server, device=LAPTOP, origin=None):
        contexts.append(chromium.new_context(ignore_https_errors=True, **device))
        return Person(contexts[-1], origin or lan_url(server), problems)

    yield arrive
    for context in contexts:
        context.close()
    assert not problems
