"""Asks wgslc, Tint and naga what they say about shader modules."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

WEBGPU_PACKAGE = "webgpu@0.6.2"


@dataclass(frozen=True)
class Answer:
    verdict: str  # accept, warn, reject or crash
    reason: str = ""  # The first line of the first message that decides the verdict.
    line: int = 0


def answer_from(messages: list[dict[str, Any]]) -> Answer:
    for severity, verdict in ("error", "reject"), ("warning", "warn"):
        for message in messages:
            # This warning is Tint's own. The specification has none for unreachable code.
            if message["severity"] == severity and message["message"] != "code is unreachable":
                return Answer(verdict, message["message"].partition("\n")[0], message["line"])
    return Answer("accept")


def ask_wgslc(command: Path, sources: Sequence[str], options: Sequence[str] = ()) -> list[Answer]:
    with tempfile.TemporaryDirectory() as folder:
        for number, source in enumerate(sources):
            Path(folder, f"{number}.wgsl").write_text(source, encoding="utf-8", newline="")
        arguments = ["check", "--module-only", "--format", "json", *(f"{n}.wgsl" for n in range(len(sources)))]
        run = subprocess.run([command.resolve(), *arguments, *options], cwd=folder, capture_output=True, check=False)
    if run.returncode in (0, 1):
        return [answer_from(json.loads(line)["diagnostics"]) for line in run.stdout.splitlines()]
    if len(sources) == 1:
        return [Answer("crash", f"exit status {run.returncode}")]
    half = len(sources) // 2
    return ask_wgslc(command, sources[:half], options) + ask_wgslc(command, sources[half:], options)


def ask_naga(measure: Path, source: str) -> Answer:
    """Through the compile benchmark's program, which has naga in it."""
    text = source.replace("enable subgroups;", "").encode()  # naga has subgroups, but not their directive.
    framed = b"%d *\n%b" % (len(text), text)
    run = subprocess.run([measure, "output", "naga-check"], input=framed, capture_output=True, check=False)
    if run.returncode not in (0, 1):
        return Answer("crash", f"exit status {run.returncode}")
    return Answer("reject", run.stdout.decode().partition("\n")[0]) if run.returncode == 1 else Answer("accept")


def ask_tint(packages: Path, sources: Sequence[str]) -> list[Answer]:
    """Installs Dawn's npm package under `packages` if it is not there."""
    if not (packages / "node_modules/webgpu").is_dir():
        print(f"Installing with npm into {packages}: {WEBGPU_PACKAGE}", file=sys.stderr)
        subprocess.run(["npm", "install", "--silent", "--prefix", packages, WEBGPU_PACKAGE], check=True)
    answers: list[Answer] = []
    # An internal error in Tint ends its process, so the next one starts after the shader that caused it.
    while len(answers) < len(sources):
        requests = "".join(json.dumps(source) + "\n" for source in sources[len(answers) :])
        script = Path(__file__).with_name("tint.mjs")
        with tempfile.NamedTemporaryFile() as lines:
            command = ["node", str(script), str(packages), lines.name]
            run = subprocess.run(command, input=requests.encode(), capture_output=True, check=False)
            if run.returncode > 0:
                sys.exit(run.stderr.decode(errors="replace"))
            answers += [answer_from(json.loads(line)) for line in lines]
        if len(answers) < len(sources):
            answers.append(Answer("crash", f"signal {-run.returncode}"))
    return answers
