"""Each shader gets its own answer from tools/differential/tint.mjs. A stand-in takes the place of Dawn's package."""

from pathlib import Path

# As Dawn does, it logs each warning on standard output, with the source that it is about.
DAWN = """
import { writeSync } from "node:fs";
function createShaderModule({ code }) {
  if (code === "crash") process.kill(process.pid, "SIGKILL");
  const type = code.includes("warn") ? "warning" : code.includes("error") ? "error" : "info";
  if (type === "warning") writeSync(1, `warning:\\n${code}`);
  return { getCompilationInfo: () => ({ messages: [{ type, message: code, lineNum: 1, linePos: 1 }] }) };
}
const device = { createShaderModule, pushErrorScope() {}, popErrorScope() {} };
export const create = () => ({ requestAdapter: () => ({ features: [], requestDevice: () => device }) });
"""


def test_answers_keep_step_through_warnings_and_crashes(root, monkeypatch):
    monkeypatch.syspath_prepend(root / "tools/differential")
    from compilers import ask_tint

    package = Path("node_modules/webgpu")
    package.mkdir(parents=True)
    (package / "package.json").write_text('{"type": "module"}')
    (package / "index.js").write_text(DAWN)

    sources = ["warn", "error 1", "[]\nwarn\n", "fine", "[0] warn\n", "crash", "error 2"]
    answers = ask_tint(Path.cwd(), sources)
    assert [answer.verdict for answer in answers] == ["warn", "reject", "warn", "accept", "warn", "crash", "reject"]
    assert [answer.reason for answer in answers if answer.verdict == "reject"] == ["error 1", "error 2"]
