/** The JSON types seen at each path of a result, such as `results[].title` → `string`. */
export type Shape = Record<string, string>;

// These hold a provider's own reply or a JSON Schema, whose insides are not ours to promise.
const OPAQUE = /\.(inputSchema|raw|raw_response)$/;
// An object that is keyed by IDs or hashes has other keys in every run.
const VARYING_KEY = /[0-9a-f]{12}/;

export function shapeOf(result: unknown): Shape {
  const seen = new Map<string, Set<string>>();
  const visit = (path: string, value: unknown): void => {
    const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
    seen.set(path, (seen.get(path) ?? new Set<string>()).add(type));
    if (OPAQUE.test(path)) return;
    if (Array.isArray(value)) { for (const member of value) visit(`${path}[]`, member); }
    else if (type === "object") {
      for (const [key, member] of Object.entries(value as object)) {
        visit(`${path}.${VARYING_KEY.test(key) ? "*" : key}`, member);
      }
    }
  };
  visit("$", result);
  return Object.fromEntries(
    [...seen.keys()].sort().map((path) => [path, [...seen.get(path)!].sort().join("|")]),
  );
}

/** What would break a program that was written for `recorded`. New fields break none. */
export function breaksIn(current: Shape, recorded: Shape): string[] {
  return Object.entries(recorded).flatMap(([path, was]) => {
    const now = current[path];
    if (now === undefined) return [`${path} is lost`];
    // A null alone does not show what type the field has once it is filled in.
    if (was === "null") return [];
    const retyped = now === "null" || now.split("|").some((type) => !was.split("|").includes(type));
    return retyped ? [`${path} was ${was}, and is ${now}`] : [];
  });
}
