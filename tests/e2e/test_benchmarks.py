"""The benchmarks are too slow for CI, but they share code with the tests and with each other."""

import runpy

from programs import ROOT

FOLDER = ROOT / "tests/bench"


def test_every_benchmark_script_finds_what_it_imports(monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    loaded = [runpy.run_path(str(script)) for script in FOLDER.glob("*_bench.py")]
    assert len(loaded) > 1
