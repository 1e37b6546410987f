import signal

import pytest
from hypothesis import settings

from tablekit.bots.network.threads import one_thread_each

one_thread_each()
# A shell's background job ignores Ctrl-C, and so would each command that a test sends it to.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own saves."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TABLEKIT_HOME", str(folder))
    return folder
