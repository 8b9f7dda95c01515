import assert from "node:assert/strict";
import { readPage } from "../../../src/web/direct/mod.ts";
import { article, html, redirect } from "../../support/sites.ts";
import { reading, verdict } from "./support.ts";

const PAGE = article("Starter care");
const notice = (title, text) => article(title, `<p>${text}</p>`);
const status = (code, body = "No.", headers = {}) => () => html(body, code, headers);
const typed = (type, body) => () => new Response(body, { headers: { "content-type": type } });
const FORM = "<form><input name=user><input type=password></form>";
const SHELL = "<html><head><title>App</title></head><body><div id=root>Loading…</div>" +
  "<script src=/app.js></script></body></html>";

// What a site does when asked for /a/b, and what we must make of it.
const CASES = {
  "a page": ["ok", PAGE],
  "a short page without scripts": ["ok", "<p>Back on Monday.</p>"],
  "an article about errors": ["ok", article("404 errors and how to find them in your logs")],
  "a chapter called Login": ["ok", article("Login", "<p>Call it with a name. </p>".repeat(90))],
  "a temporary redirect": ["ok", redirect(302, "/new")],
  "a temporary redirect, then a permanent one": ["ok", redirect(307, "/moves")],
  "an archive": ["ok unsupported_type", typed("application/zip", new Uint8Array(99_999))],
  "a script shell": ["ok script_shell", SHELL],
  "a permanent redirect": ["moved", redirect(301, "/new")],
  "a permanent redirect that adds a token": ["ok", redirect(301, "/new?access_token=abc")],
  "two permanent redirects": ["moved", redirect(308, "/moves")],
  "a page that only forwards": ["moved", `<meta http-equiv="Refresh" content="0; URL='/new'">Wait`],
  "a page that forwards only without scripts": [
    "ok",
    article(
      "Rye",
      undefined,
      '<noscript><meta http-equiv="refresh" content="0;url=/x"></noscript>',
    ),
  ],
  "404": ["dead not_found", status(404)],
  "410": ["dead not_found", status(410)],
  "404 with a login form": ["dead not_found", status(404, `<p>Sign in</p>${FORM}`)],
  "a permanent redirect to 404": ["dead not_found", redirect(301, "/nowhere")],
  "401": ["blocked refused", status(401)],
  "403": ["blocked refused", status(403)],
  "429": ["blocked rate_limited", status(429)],
  "a challenge under 200": ["blocked challenge", notice("Just a moment...", "Checking.")],
  "a challenge under 503": ["blocked challenge", status(503, notice("Just a moment...", "Wait."))],
  "a challenge under 404": ["blocked challenge", status(404, "", { "cf-mitigated": "challenge" })],
  "a login page": ["blocked login", article("Sign in to Example", FORM)],
  "a redirect to a login": ["blocked login", redirect(302, "/users/login?next=/a/b")],
  "a redirect to the home page": ["suspect home_page", redirect(301, "/")],
  "a parked domain": ["suspect parked", notice("bread.example", "This domain is for sale!")],
  "not found under 200": ["suspect soft_not_found", notice("Page not found", "Try the search.")],
  "not found in other words": [
    "suspect soft_not_found",
    notice("Bakery", "Sorry, the page you are looking for does not exist."),
  ],
  "not found in Chinese": ["suspect soft_not_found", notice("提示", "抱歉，您访问的页面不存在。")],
  "500": ["unknown http_error", status(500)],
  "304 that nobody asked for": ["unknown http_error", () => new Response(null, { status: 304 })],
  "a redirect to a file": ["unknown bad_redirect", redirect(302, "file:///nowhere")],
};

Deno.test("each kind of answer gets its link status, and only content is kept", async () => {
  await using it = reading();
  const found = await Promise.all(
    Object.entries(CASES).map(async ([name, [, route]]) => {
      const site = it.sites.add({
        "/a/b": route,
        "/": PAGE,
        "/new": PAGE,
        "/moves": redirect(301, "/new"),
        "/users/login": notice("Welcome back", "Enter your name."),
      });
      const outcome = await readPage(it.context, { url: `${site}/a/b` });
      assert.equal(outcome.moved_to, outcome.status === "moved" ? `${site}/new` : undefined, name);
      assert.equal(outcome.page !== undefined, outcome.problem === undefined, name);
      return [name, verdict(outcome)];
    }),
  );
  assert.deepEqual(found, Object.entries(CASES).map(([name, [expected]]) => [name, expected]));
});

Deno.test("a bookmarked home page is not suspect for being one", async () => {
  await using it = reading();
  const site = it.sites.add({ "/": redirect(302, "/en/"), "/en/": PAGE });
  assert.equal(verdict(await readPage(it.context, { url: site })), "ok");
});

Deno.test("a bulk run skips what is no web URL or carries a secret; a named read does not", async () => {
  await using it = reading();
  const site = it.sites.add({ "*": PAGE });
  const withToken = `${site}/a?access_token=abc`;
  const urls = ["javascript:void(0)", "file:///a", site.replace("//", "//me:pw@"), withToken];
  assert.deepEqual(
    (await it.readAll(urls)).map(verdict),
    ["skipped not_web", "skipped not_web", "skipped secret", "skipped secret"],
  );
  assert.deepEqual(it.sites.visits, []);
  assert.equal(verdict(await readPage(it.context, { url: withToken })), "ok");
});

Deno.test("a page that has not changed is not sent again", async () => {
  await using it = reading();
  const validators = { etag: '"v1"', last_modified: "Fri, 31 May 2024 10:00:00 GMT" };
  const url = it.sites.add({
    "/": ({ headers }) =>
      headers.get("if-none-match") === validators.etag
        ? new Response(null, { status: 304 })
        : html(PAGE, 200, { "etag": validators.etag, "last-modified": validators.last_modified }),
  });
  assert.deepEqual((await readPage(it.context, { url })).validators, validators);
  const again = await readPage(it.context, { url, validators });
  assert.deepEqual([again.status, again.unchanged, again.page], ["ok", true, undefined]);
  assert.equal(it.sites.visits[1].headers.get("if-modified-since"), validators.last_modified);
});

Deno.test("a redirect to a path written in UTF-8 is followed, and no cookie is sent back", async () => {
  await using it = reading();
  const location = Buffer.from("/面包").toString("latin1");
  const url = it.sites.add({
    "/": () => new Response(null, { status: 302, headers: { location, "set-cookie": "id=1" } }),
    [encodeURI("/面包")]: PAGE,
  });
  assert.equal((await readPage(it.context, { url })).page.title, "Starter care");
  const { headers } = it.sites.visits[1];
  assert.equal(headers.get("cookie"), null);
  assert.match(headers.get("user-agent"), /^bookmark-research\//);
});
