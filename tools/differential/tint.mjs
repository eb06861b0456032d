// Reads one JSON string of WGSL per line, and answers each with a line of Tint's messages.
// usage: node tint.mjs FOLDER ANSWERS, where the npm package `webgpu` is installed under FOLDER.
// The answers go to the file ANSWERS, because Dawn logs warnings on standard output, with the source that they quote.
import { appendFileSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const { create } = await import(pathToFileURL(resolve(process.argv[2], "node_modules/webgpu/index.js")));
// The null backend needs no GPU. Dawn counts the newest language extensions as unsafe.
const gpu = create(["backend=null", "enable-dawn-features=allow_unsafe_apis"]);
const adapter = await gpu.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] });

for await (const request of createInterface({ input: process.stdin })) {
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code: JSON.parse(request) });
  const [{ messages }] = await Promise.all([module.getCompilationInfo(), device.popErrorScope()]);
  const answer = messages.map((m) => ({ severity: m.type, message: m.message, line: m.lineNum, column: m.linePos }));
  appendFileSync(process.argv[3], JSON.stringify(answer) + "\n");
}
// Dawn's instance has to outlive the loop, and would keep the process alive after it.
process.exit(gpu ? 0 : 1);
