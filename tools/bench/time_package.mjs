// Does for the npm package what time_package.py does. Its last argument is the package's module.
import { json } from "node:stream/consumers";

const [, , roundCount, moduleUrl] = process.argv;
const wgslc = await import(moduleUrl);

function seconds([source, options]) {
  const start = performance.now();
  if (!wgslc.compile(source, options).ok) throw new Error("a shader was refused");
  return (performance.now() - start) / 1000;
}

const requests = await json(process.stdin);
const rounds = Array.from({ length: Number(roundCount) }, () => requests.map(seconds));
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
console.log(JSON.stringify(requests.map((_, index) => median(rounds.map((round) => round[index])))));
