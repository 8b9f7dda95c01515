import { bytesOf } from "../formats/support.ts";

/** Pieces of every format's syntax, and values at the edges of their ranges. */
const SPLICES = [
  ...['"', "'", ",", ";", "\t", "\n", "\r", "\0", "\\", "{", "}", "[", "]", ":", "(", ")", "```"],
  ...["<", ">", "<DL>", "</DL>", "<DT>", "<DD>", "<H3>", "<A HREF=", "</A>", "<!--", "<li>"],
  ...["<dict>", "</array>", "<key>", "&#x110000;", "&#0;", "%e4", "\ufeff", "\\ud800", "🦀"],
  ...["null", "-1", "1e999", "9".repeat(25), "__proto__", "https://", "../"],
].map(bytesOf).concat(
  [[0xff, 0xff, 0xff, 0xff], [0, 0, 0, 0], [0x7f, 0xff]].map((b) => Uint8Array.from(b)),
);

const ODD_VALUES = [
  ...[null, true, 0, -1, 1e308, 0.5, "", " ", "\0", "\ud800", "constructor", "folder", "place:"],
  ...[[], [null], [[]], [{}], {}, { children: {} }, { toString: 1 }, { length: 1e9 }],
];

/** A copy of the bytes with one to four faults. JSON often gets well-formed ones, which go deeper. */
export function mutate(bytes, random) {
  const isJson = bytes[0] === 0x7b || bytes[0] === 0x5b;
  const mutation = isJson && random.chance(0.7) ? mutateJson : mutateBytes;
  let mutated = bytes;
  for (let left = random.integer(1, 4); left > 0; left--) mutated = mutation(mutated, random);
  return mutated;
}

function mutateBytes(bytes, random) {
  const at = random.integer(0, bytes.length);
  const from = random.integer(0, bytes.length);
  const splice = random.pick(SPLICES);
  const [inserted, removed] = random.pick([
    [[random.integer(0, 255)], 1],
    [[bytes[at] ^ 1 << random.integer(0, 7)], 1],
    [splice, splice.length],
    [splice, 0],
    [bytes.subarray(from, from + random.integer(1, 200)), 0],
    [[], random.chance(0.8) ? random.integer(1, 40) : bytes.length],
  ]);
  return new Uint8Array(
    Buffer.concat([bytes.subarray(0, at), Uint8Array.from(inserted), bytes.subarray(at + removed)]),
  );
}

function mutateJson(bytes, random) {
  let document;
  try {
    document = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    // JSON Lines and a shortcut file only start like JSON.
    return mutateBytes(bytes, random);
  }
  const slots = slotsOf(document);
  if (slots.length === 0) return bytes;
  const [holder, key] = random.pick(slots);
  const [otherHolder, otherKey] = random.pick(slots);
  holder[key] = structuredClone(
    random.pick([
      undefined,
      otherHolder[otherKey],
      random.pick(ODD_VALUES),
      random.pick(ODD_VALUES),
    ]),
  );
  return bytesOf(document);
}

function slotsOf(value) {
  if (value === null || typeof value !== "object") return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])]);
}
