import assert from "node:assert/strict";
import { canonicalUrl, retrievalKey } from "../../src/base/url.ts";
import { urlKind } from "../../src/base/url_privacy.ts";

Deno.test("the canonical form changes only scheme, host, port and an empty path", () => {
  assert.equal(canonicalUrl("HTTPS://WWW.Example.com:443"), "https://www.example.com/");
  assert.equal(
    canonicalUrl("http://例子.example:81?b&a#x"),
    "http://xn--fsqu00a.example:81/?b&a#x",
  );
  assert.equal(
    canonicalUrl("https://a.example/A/../文/?utm_x=1"),
    "https://a.example/A/../文/?utm_x=1",
  );
});

Deno.test("a URL with userinfo, white space, a backslash or another scheme is not usable", () => {
  const urls = [
    "https://u@a.example/",
    "https://a.example/a b",
    "https://a.example\\b",
    "ftp://a.example",
    "https:///a",
  ];
  assert.deepEqual(urls.map(canonicalUrl), urls.map(() => null));
});

Deno.test("the retrieval key drops a fragment unless it is a route", () => {
  assert.equal(retrievalKey("https://a.example/p#top"), "https://a.example/p");
  assert.equal(retrievalKey("https://a.example/p#/inbox"), "https://a.example/p#/inbox");
  assert.equal(retrievalKey("https://a.example#!x"), "https://a.example/#!x");
});

const KINDS = {
  web: [
    "https://a.example/?keyword=x&author=y&monkey=z",
    "https://notbank.example/",
    "https://10.example/",
    "http://172.32.0.1/",
    "https://a.example/docs#token",
  ],
  private: [
    "https://me:pw@a.example/",
    "http://localhost:3000/",
    "http://app.localhost./",
    "http://wiki/",
    "http://nas.LAN/",
    "http://192.168.1.1/",
    "http://0x7f.1/",
    "http://169.254.1.1/",
    "http://100.64.0.1/",
    "http://[::1]/",
    "http://[fe80::1]/",
    "http://[::ffff:10.0.0.1]/",
    "https://www.Bank.example./account",
  ],
  sensitive: [
    "https://a.example/?token=1",
    "https://a.example/?apiKey=1",
    "https://a.example/?X-Amz-Signature=1",
    "https://a.example/j/1?pwd=1",
    "https://a.example/#access_token=1",
  ],
  local: ["file:///notes.txt"],
  unsupported: ["javascript:void(0)", "chrome://flags", "https://a.example/a b"],
};

for (const [kind, urls] of Object.entries(KINDS)) {
  Deno.test(`${kind} URLs are recognised`, () => {
    assert.deepEqual(urls.filter((url) => urlKind(url, ["BANK.example"]) !== kind), []);
  });
}
