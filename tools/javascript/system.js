// What the command's posix/system.cpp needs of Node, and Emscripten's own functions do not give it.
/* global addToLibrary, ENV */
addToLibrary({
  isatty: (descriptor) => (require("node:tty").isatty(descriptor) ? 1 : 0),
  $passEnvironment__deps: ["$ENV"],
  $passEnvironment__postset: "passEnvironment();",
  $passEnvironment: () => Object.assign(ENV, process.env),
  isatty__deps: ["$passEnvironment"],
});
