import assert from "node:assert/strict";
import { strToU8, Zip, ZipDeflate, zipSync } from "fflate";
import { UserError } from "../../../src/base/errors.ts";
import { isZip, readZip } from "../../../src/formats/files/zip.ts";
import { Random } from "../../support/random.ts";

const TEXT = strToU8("rye and wheat ".repeat(50));

const contents = (zip) => readZip(zip, "test.zip").map(({ path, read }) => [path, read()]);

function assertRefused(zip, cause) {
  assert.throws(() => contents(zip), { name: "UserError", message: cause });
  assert.throws(() => contents(zip), /test\.zip/);
}

/** Overwrites a 32-bit field in every entry of the central directory. */
function patched(zip, offset, value) {
  const bytes = Buffer.from(zip);
  for (let at = 0; (at = bytes.indexOf("PK\x01\x02", at + 1)) > 0;) {
    bytes.writeUInt32LE(value, at + offset);
  }
  return new Uint8Array(bytes);
}

function renamed(zip, from, to) {
  return Uint8Array.from(
    Buffer.from(Buffer.from(zip).latin1Slice().replaceAll(from, to), "latin1"),
  );
}

const SIZE_FIELD = 24;

Deno.test("stored and deflated members read alike, without folders and clutter", () => {
  const clutter = { "__MACOSX/a/._b.txt": TEXT, "a/.DS_Store": TEXT, ".git/config": TEXT };
  for (const level of [0, 9]) {
    const zip = zipSync({ a: { "书.txt": TEXT, empty: new Uint8Array() }, ...clutter }, { level });
    assert(isZip(zip));
    assert.deepEqual(contents(zip), [["a/书.txt", TEXT], ["a/empty", new Uint8Array()]]);
  }
  assert.deepEqual(contents(zipSync({})), []);
  assert(!isZip(strToU8("PKCS notes")));
});

Deno.test("a streamed member, whose sizes follow its data, reads whole", () => {
  const random = new Random(1);
  const large = Uint8Array.from({ length: 300_000 }, () => random.integer(0, 15));
  const chunks = [];
  const zip = new Zip((_error, chunk) => chunks.push(chunk));
  const member = new ZipDeflate("large");
  zip.add(member);
  member.push(large, true);
  zip.end();
  assert.deepEqual(contents(new Uint8Array(Buffer.concat(chunks))), [["large", large]]);
});

Deno.test("ZIP64 sizes are read from the extra field", () => {
  const size = new Uint8Array(BigUint64Array.of(BigInt(TEXT.length)).buffer);
  const zip = renamed(zipSync({ wide: [TEXT, { extra: { 0x5858: size } }] }), "XX", "\x01\0");
  assert.deepEqual(contents(patched(zip, SIZE_FIELD, 0xffffffff)), [["wide", TEXT]]);
});

Deno.test("names as other tools write them", () => {
  const nameOf = (zip) => contents(zip)[0][0];
  const plain = zipSync({ "XXXX.json": TEXT });
  assert.equal(nameOf(zipSync({ "a\\b.json": TEXT })), "a/b.json");
  assert.equal(nameOf(zipSync({ "./a//b.json": TEXT })), "a/b.json");
  assert.equal(nameOf(renamed(plain, "XXXX", "A\xe4\xb9\xa6")), "A书.json");
  assert.equal(nameOf(renamed(plain, "XXXX", "\xca\xe9\xc7\xa9")), "书签.json");
  const unicodeName = { 0x7075: strToU8("\x01CRC!Café.json") };
  assert.equal(nameOf(zipSync({ "Caf_.json": [TEXT, { extra: unicodeName }] })), "Café.json");
});

Deno.test("unsafe members are refused, by name", () => {
  for (const name of ["../x", "a/../../x", "a\\..\\x", "/x", "C:\\x", "__MACOSX/../../x"]) {
    assertRefused(zipSync({ [name]: TEXT }), /has a path that leaves the archive/);
  }
  assertRefused(renamed(zipSync({ one: TEXT, two: TEXT }), "two", "one"), /"one" is there twice/);
  assertRefused(zipSync({ "caf\u00e9": TEXT, "cafe\u0301": TEXT }), /is there twice/);
  for (const mode of [0o120777, 0o010644]) {
    assertRefused(zipSync({ x: [TEXT, { os: 3, attrs: mode << 16 }] }), /link or a special file/);
  }
  assertRefused(patched(zipSync({ x: TEXT }), 8, 1), /"x" is encrypted/);
  assertRefused(patched(zipSync({ x: TEXT }), 8, 12 << 16), /compression method 12/);
});

Deno.test("limits are held by the listing, before anything is inflated", () => {
  const refusal = (zip, cause) => assert.throws(() => readZip(zip, "test.zip"), cause);
  const files = (count) =>
    zipSync(Object.fromEntries(Array.from({ length: count }, (_, at) => [at, TEXT])), { level: 0 });
  refusal(patched(files(1), SIZE_FIELD, 2 ** 29 + 1), /over 512 MiB/);
  refusal(patched(files(3), SIZE_FIELD, 2 ** 29), /over 1,024 MiB in all/);
  refusal(files(10_001), /over 10,000 files/);
  refusal(zipSync({ [`${"a/".repeat(201)}x`]: TEXT }), /over 200 deep/);
  assert.equal(readZip(files(10_000), "test.zip").length, 10_000);
});

Deno.test("a member that is not what the listing says is refused", () => {
  const bomb = zipSync({ bomb: new Uint8Array(2 ** 22) });
  assertRefused(patched(bomb, SIZE_FIELD, 100), /"bomb" does not unpack to its stated size/);
  assertRefused(patched(bomb, SIZE_FIELD, 2 ** 23), /stated size/);
  assertRefused(renamed(zipSync({ x: TEXT }, { level: 0 }), "rye", "oat"), /fails its checksum/);
});

Deno.test("a cut or a changed byte never yields other content, nor an internal error", () => {
  const zip = zipSync({ "a.txt": TEXT, "b.txt": [TEXT, { level: 0 }] });
  for (let at = 0; at < zip.length; at++) {
    assertRefused(zip.subarray(0, at), /damaged ZIP/);
    for (const flip of [0x01, 0x80, 0xff]) {
      let members;
      try {
        members = contents(zip.with(at, zip[at] ^ flip));
      } catch (error) {
        assert(error instanceof UserError, `byte ${at}: ${error}`);
        continue;
      }
      assert.deepEqual(members, [["a.txt", TEXT], ["b.txt", TEXT]], `byte ${at}`);
    }
  }
});
