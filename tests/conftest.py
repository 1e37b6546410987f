import sys

import pygal
import pytest
from hypothesis import settings

# pygal adds an import hook of a kind so old that pytest's importer trips on it.
sys.meta_path[:] = [hook for hook in sys.meta_path if not isinstance(hook, pygal.PluginImportFixer)]

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own saves."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TABLEKIT_HOME", str(folder))
    return folder
