"""Runs each page's examples in order, in an empty folder with examples/ and an installed wgslc.

```LANGUAGE file=PATH   is saved as PATH, for the page's commands to use.
```wgsl                 must pass `wgslc check`. With `error` after it, it must fail; with `fragment`, it is left alone.
                        With `native`, it is checked under `--native`.
```console              has commands after `$ `. Each must succeed, unless the output under it shows an error.
                        Output that is shown must match, where `...` stands for any text.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]


def run_console(run, text, environment):
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
        done = run("bash", "-c", command, env=environment, stderr=subprocess.STDOUT, status=None)
        assert (done.returncode != 0) == bool(re.search(r"\berror[: \"]", shown)), f"{command}\n{done.out}"
        pattern = ".*".join(re.escape(part.strip()) for part in shown.split("..."))
        assert not shown.strip() or re.fullmatch(pattern, done.out.strip(), re.S), f"{command}\n{done.out}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(run, wgslc, prefix, page):
    shutil.copytree(ROOT / "examples", "examples")
    (pkg_config,) = prefix.glob("**/pkgconfig")
    environment = os.environ | {
        "PATH": f"{prefix}/bin:{os.environ['PATH']}",
        "PKG_CONFIG_PATH": str(pkg_config),
        "LD_LIBRARY_PATH": str(pkg_config.parent),
    }
    if page.name == "packages.md":
        installed = os.environ.get("WGSLC_PACKAGES") or pytest.skip("the `packages` step of .ci/run installs them")
        environment["PATH"] = f"{installed}/bin:{environment['PATH']}"
        Path("node_modules").symlink_to(f"{installed}/node_modules")
    for language, words, text in re.findall(r"^```(\w*)(.*)\n((?:.*\n)*?)```$", page.read_text(), re.M):
        if saved := re.search(r"file=(\S+)", words):
            Path(saved[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(saved[1]).write_text(text)
        if language == "wgsl" and "fragment" not in words.split():
            options = ["--native"] if "native" in words.split() else []
            wgslc("check", "-", *options, input=text.encode(), status=1 if "error" in words.split() else 0)
        elif language == "console":
            run_console(run, text, environment)


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text())]
    assert links
    assert [f"{page.name}: {link}" for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("verb", [[], ["check"], ["reflect"], ["link"]])
def test_every_option_is_documented(wgslc, verb):
    options = re.findall(r"^ +(--?[\w-]+)", wgslc(*verb, "--help-all").out, re.M)
    assert options
    assert [option for option in options if f"`{option}" not in (ROOT / "docs/command.md").read_text()] == []
