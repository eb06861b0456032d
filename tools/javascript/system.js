// What the command needs of Node, and Emscripten's own functions do not give it: the environment, and true terminals.
/* global addToLibrary, ENV, HEAPU8 */
addToLibrary({
  $passEnvironment__deps: ["$ENV"],
  $passEnvironment__postset: "passEnvironment();",
  $passEnvironment: () => Object.assign(ENV, process.env),

  // `isatty` calls this, and reads only the kind of file.
  fd_fdstat_get__deps: ["$passEnvironment"],
  fd_fdstat_get: (descriptor, status) => {
    const [characterDevice, regularFile] = [2, 4];
    HEAPU8.fill(0, status, status + 24);
    HEAPU8[status] = require("node:tty").isatty(descriptor) ? characterDevice : regularFile;
    return 0;
  },
});
