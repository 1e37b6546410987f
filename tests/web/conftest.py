from contextlib import ExitStack

import pytest

from tests.browser import launched
from tests.web.guests import Guest
from tests.web.phones import Phone
from tests.web.servers import in_thread


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server that a module's tests share, each at tables of its own."""
    with in_thread(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def serve(tmp_path):
    """Starts a server for one test, with the arguments of `in_thread`."""
    with ExitStack() as running:
        yield lambda **details: running.enter_context(in_thread(tmp_path / "data", **details))


@pytest.fixture(autouse=True)
def guests_leave():
    yield
    while Guest.everyone:
        Guest.everyone.pop().leave()


@pytest.fixture(scope="module")
def browser():
    with launched() as running:
        yield running


@pytest.fixture
def phone(browser):
    """Makes phones. A script error, a broken policy or a request to elsewhere fails the test."""
    made = []

    def make(site, *device, **details):
        made.append(Phone(browser, site, *device, **details))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [fault for each in made for fault in each.faults] == []
