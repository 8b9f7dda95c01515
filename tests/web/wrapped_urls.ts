// Seeded samples of URLs that must not leave, inside up to four wrappers.
import * as fc from "fast-check";

export const NEVER_SEND = ["corp.example"];
export const PRIVATE = [
  "https://wiki.corp.example/x",
  "http://admin:FAKE@nas/",
  "https://john.doe:FA%2FKE@docs.example/",
  "http://192.168.1.5:8080/admin",
  "http://[fe80::1]/",
  "http://nas",
  ...["home", "corp", "intranet", "localdomain"].map((suffix) => `http://printer.${suffix}/`),
];
export const SECRET = [
  "https://docs.example/1?token=FAKE",
  "https://shop.example/cart;jsessionid=FAKE",
  "https://shop.example/?a=1;token=FAKE",
  "https://app.example/#access_token=FAKE",
];

const bytes = (text) => new TextEncoder().encode(text);
const everyByte = (url) => bytes(url).toHex().replace(/../g, "%$&");
const base64 = (text) => bytes(text).toBase64({ alphabet: "base64url", omitPadding: true });
export const WRAPPERS = [
  (url) => `https://go.example/?q=${url}`,
  (url) => `https://web.archive.example/web/2020/${url}`,
  (url) => `https://safelinks.example/?url=${encodeURIComponent(url)}&data=1`,
  (url) => `https://go.example/#/to/${encodeURIComponent(encodeURIComponent(url))}`,
  (url) => `https://go.example/out/${everyByte(url)}`,
  (url) => `https://search.example/ck?u=a1${base64(url)}&n=1`,
  (url) => `https://login.example/?state=${base64(JSON.stringify({ to: url }))}`,
  (url) => `https://app.example/?s=${encodeURIComponent(`{"u":"${url.replaceAll("/", "\\/")}"}`)}`,
];
const wrapped = (urls) =>
  fc.tuple(fc.constantFrom(...urls), fc.array(fc.constantFrom(...WRAPPERS), { maxLength: 4 }))
    .map(([url, wrappers]) => wrappers.reduce((inner, wrap) => wrap(inner), url))
    .filter((url) => url.length < 1900);
export const sample = (urls, numRuns) => fc.sample(wrapped(urls), { seed: 13, numRuns });
