import subprocess
import sys

import pytest

import tablekit.lab
from tablekit.lab.simulation.cluster import cluster_crew
from tablekit.loading.installing import MissingExtra, needing


def test_importing_the_lab_loads_no_extra():
    program = "import sys, tablekit, tablekit.lab; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    loaded = set(done.stdout.split())
    assert "tablekit.lab" in loaded
    assert not loaded & {"numpy", "pettingzoo", "gymnasium", "dask", "distributed", "pygal", "rich"}


def test_the_labs_public_names_are_few():
    assert tablekit.lab.__all__ == ["encoder", "pettingzoo_env"]


@pytest.mark.parametrize(
    ("module", "extra", "use"),
    [
        ("pettingzoo.utils", "rl", lambda: tablekit.lab.pettingzoo_env("hearts")),
        ("distributed", "cluster", lambda: cluster_crew("").__enter__()),
    ],
)
def test_a_missing_extra_says_how_to_install_it_from_a_clone(module, extra, use, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "tablekit.lab.environment", raising=False)
    with pytest.raises(tablekit.TablekitError) as missing:
        use()
    assert str(missing.value).endswith(f'pip install ".[{extra}]"')
    assert isinstance(missing.value, ImportError)


def test_under_pipx_a_missing_extra_is_installed_with_pipx(tmp_path, monkeypatch):
    (tmp_path / "pipx_metadata.json").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    with pytest.raises(MissingExtra) as missing, needing("print", "printing"):
        raise ModuleNotFoundError(name="typst")
    assert str(missing.value).endswith('run: pipx install --force ".[print]"')
