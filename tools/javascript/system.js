// What the command needs of Node, and Emscripten's own functions do not give it.
/* global addToLibrary, ENV, FS, HEAPU8, SYSCALLS */
addToLibrary({
  $prepareProcess__deps: ["$ENV", "$FS"],
  $prepareProcess__postset: "prepareProcess();",
  $prepareProcess: () => {
    Object.assign(ENV, process.env);
    // A folder's listing would call a pipe a file, and a search would wait on it for ever.
    FS.isChrdev = (mode) => !FS.isFile(mode) && !FS.isDir(mode) && !FS.isLink(mode);
  },

  // `isatty` calls this, and reads only the kind of file.
  fd_fdstat_get__deps: ["$prepareProcess"],
  fd_fdstat_get: (descriptor, status) => {
    const [characterDevice, regularFile] = [2, 4];
    HEAPU8.fill(0, status, status + 24);
    HEAPU8[status] = require("node:tty").isatty(descriptor) ? characterDevice : regularFile;
    return 0;
  },

  // Emscripten's goes by the file's path, and the standard streams have none.
  __syscall_fstat64__deps: ["$SYSCALLS"],
  __syscall_fstat64: (descriptor, status) => {
    const stream = FS.getStream(descriptor);
    return stream ? SYSCALLS.doStat(require("node:fs").fstatSync, stream.nfd, status) : -1;
  },

  // Node cannot block until a stream is ready, so this pauses, and the caller tries again.
  __syscall_poll: () => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    return 1;
  },
});
