/** `node:path`, loaded like every built-in module but SQLite: without a static import. */
export const { basename, dirname, extname, isAbsolute, join, posix, relative, resolve, sep } =
  process.getBuiltinModule("node:path");
