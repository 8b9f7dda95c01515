// V8 holds a source with one character beyond Latin-1 at two bytes a character, which slows every
// start. The bundler escapes those in strings, but not those in regular expressions.
const file = Deno.args[0]!;
const source = Deno.readTextFileSync(file);
if (/(?<!\\)(?:\\\\)*\\[^\0-\x7f]/.test(source)) {
  throw new Error("A backslash stands before a character beyond ASCII. Remove it in the source.");
}
const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
Deno.writeTextFileSync(file, source.replace(/[^\0-\x7f]/g, escape));
