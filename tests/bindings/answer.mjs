// Answers the requests of tests/platforms/compare.py with the npm package's module, in Node or in a page.
export async function answer(moduleUrl, requests) {
  const wgslc = await import(moduleUrl);
  const results = JSON.parse(requests).map(({ source, options }) => wgslc.compile(source, options));
  return JSON.stringify(results.map(({ ok, text, spirv }) => [ok, text, [...spirv]]));
}

if (typeof process !== "undefined") {
  const { text } = await import("node:stream/consumers");
  process.stdout.write(await answer(`${process.argv[2]}/index.js`, await text(process.stdin)));
}
