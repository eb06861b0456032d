import load from "./library.js";

const library = await load();

function caller(call) {
  return (source, options = {}) => {
    if (typeof source !== "string") throw new TypeError("the source must be a string");
    const result = call(source, options);
    if (result instanceof Error) throw result;
    return result;
  };
}

export const version = library.version();
export const check = caller(library.check);
export const compile = caller(library.compile);
export const reflect = caller(library.reflect);
export const link = caller(library.link);
