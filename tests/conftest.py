"""Fixtures for the tests that drive programs. CTest names the build in the environment; the default is build/."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("WGSLC_BUILD", ROOT / "build"))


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
        done.out, done.err = ((data or b"").decode(errors="replace") for data in (done.stdout, done.stderr))
        assert status in (None, done.returncode), f"{words}\n{done.out[-3000:]}\n{done.err[-3000:]}"
        return done

    return run


@pytest.fixture(scope="session")
def wgslc(run, command):
    def wgslc(*words, **options):
        if not has_spirv_tools and {"-S", "-O", "--validate"} & set(words) and options.get("status") != 2:
            pytest.skip("this build has no SPIRV-Tools")
        return run(command, *words, **options)

    has_spirv_tools = "needs SPIRV-Tools" not in run(command, "-", "-S", input=b"", status=None).err
    return wgslc


@pytest.fixture(scope="session")
def prefix(run, tmp_path_factory):
    """The build, installed and then moved."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")
