"""Fixtures for the tests that drive programs. CTest names the build in the environment; the default is build/."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("WGSLC_BUILD", ROOT / "build"))
PLATFORM = os.environ.get("WGSLC_PLATFORM")  # What the command was built for, if it is not the usual build.


def pytest_configure(config):
    config.addinivalue_line("markers", "posix: needs POSIX's file names, links, modes, limits or terminals")
    config.addinivalue_line("markers", "byte_names: needs file names that are not UTF-8")


def pytest_runtest_setup(item):
    if PLATFORM == "windows" and item.get_closest_marker("posix"):
        pytest.skip("this is about POSIX")
    if PLATFORM in ("windows", "node") and item.get_closest_marker("byte_names"):
        pytest.skip("file names are text here")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return BUILD


@pytest.fixture(scope="session")
def command():
    return os.environ.get("WGSLC", str(BUILD / "wgslc"))


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def run():
    """Runs a program, and asserts its exit status. Gives its output as `out` and `err`, and as bytes."""

    def run(*words, status=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 900} | options
        done = subprocess.run([os.fspath(word) for word in words], check=False, **options)
        if PLATFORM == "windows" and done.returncode == 127:  # Wine's own loader fails now and then, as it exits.
            done = subprocess.run(done.args, check=False, **options)
        done.out, done.err = ((data or b"").decode(errors="replace") for data in (done.stdout, done.stderr))
        if PLATFORM and status != 2 and "needs SPIRV-Tools" in done.out + done.err:
            pytest.skip("this build has no SPIRV-Tools")
        assert status in (None, done.returncode), f"{words}\n{done.out[-3000:]}\n{done.err[-3000:]}"
        return done

    return run


@pytest.fixture(scope="session")
def wgslc(run, command):
    return lambda *words, **options: run(command, *words, **options)


@pytest.fixture(scope="session")
def prefix(run, tmp_path_factory):
    """The build, installed and then moved."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")
