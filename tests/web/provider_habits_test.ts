// What real providers and networks do, which their formats alone do not show.
import assert from "node:assert/strict";
import { NETWORK_VARIABLES } from "../../src/hosts/package/launch.ts";
import { workbench } from "../research/workbench.ts";
import { article } from "../support/standins/mod.ts";
import { BEES, FERNS, KEYS, KITES, pluck, setUp } from "./support.ts";

const DAY = 86_400;

Deno.test("a cooldown that a fast clock timed ends when the clock is corrected", async () => {
  await using lab = await setUp({ env: KEYS });
  for (const ahead of [30 * DAY, DAY / 2]) {
    lab.wait(ahead);
    lab.web.jina.fail({ status: 429 }, { times: 1 });
    assert.equal((await lab.ask("jina")).error_kind, "rate_limited");
    lab.wait(-ahead);
    assert.equal((await lab.ask("jina")).status, "ok");
  }
});

Deno.test("queries to Exa without a key are spaced, and a short cooldown is waited out", async () => {
  await using lab = await setUp();
  const { exa } = lab.web;
  const times = [];
  exa.setAnyHits(() => (times.push(performance.now()), [{ url: KITES }]));
  await lab.search([..."ab"], { providers: ["exa"] });
  for (const query of "cd") await lab.search([query], { providers: ["exa"] });
  assert(times[3] - times[0] > 1500, "queries are spaced within a call, and between calls");

  exa.fail({ status: 429, headers: { "retry-after": "1" } }, { times: 1 });
  const started = performance.now();
  const { batches } = await lab.search([..."ef"], { providers: ["exa"] });
  assert.deepEqual(pluck(batches, "status"), ["error", "ok"]);
  assert(times[4] - started >= 1000);
});

Deno.test("a page under another URL is attributed if only one request can be meant", async () => {
  await using lab = await setUp();
  const read = async (provider, printed) => {
    lab.web.setAnyPage((url) => ({ url: printed[url] ?? url, text: article(url) }));
    const urls = Object.keys(printed);
    const { pages } = await lab.fetch(urls, { provider });
    return pages.map(({ url, text }) => text && text === article(url));
  };
  const [www, moved] = ["https://www.bees.example/hives", "https://bees.example/new"];
  const respelled = { [KITES]: `${KITES}/`, [BEES]: www, [FERNS]: "http://ferns.example" };
  for (const provider of ["exa", "parallel", "tavily"]) {
    assert.deepEqual(await read(provider, respelled), [true, true, true], provider);
  }
  assert.deepEqual(await read("exa", { [BEES]: FERNS }), [true]);
  assert.deepEqual(await read("exa", { [KITES]: KITES, [BEES]: moved }), [true, true]);
  assert.deepEqual(await read("exa", { [KITES]: `${KITES}2`, [BEES]: moved }), [null, null]);
  assert.deepEqual(await read("exa", { [BEES]: www, [www]: www }), [null, null]);
});

Deno.test("a URL that Jina has given up on is a failed page, and no fault of the key", async () => {
  await using lab = await setUp();
  lab.web.jina.fail({ status: 403, body: { data: null, code: 403, status: 40301, message: "No" } });
  const { pages: [page], attempts: [attempt] } = await lab.fetch([KITES], { provider: "jina" });
  assert.equal(page.extraction_status, "provider_error");
  assert.doesNotMatch(attempt.error, /key/);
  assert.equal(attempt.page_failed, true);
});

Deno.test("a provider's text is called a copy of unknown age wherever it is shown", async () => {
  const [english, chinese] = [/provider(?:'|&#39;)s copy, age unknown/, /服务商的副本，新旧未知/];
  await using bench = await workbench();
  assert.match((await bench.call("fetch_web", { urls: [KITES] })).pages[0].text_age, english);
  assert.match((await bench.box.terminal(["fetch-web", KITES])).text, english);
  for (const [language, words] of [["en", english], ["zh", chinese]]) {
    await bench.configure({ research: { response_language: language } });
    const task = await bench.start();
    assert.match((await task.fetch({ next: 1 })).sources[0].text_age, english);
    await task.finish("incomplete");
    for (const file of ["report.md", "report.html"]) {
      assert.match(Deno.readTextFileSync(`${task.directory}/${file}`), words);
    }
    const skill = `../../skills/bookmark-research/references/${language}/workflow.md`;
    assert.match(
      Deno.readTextFileSync(new URL(skill, import.meta.url)).replace(/\s+/g, " "),
      words,
    );
  }
});

// SSL_CERT_FILE stands in for the system's store, so that the test need not change the real one.
Deno.test("the system's root certificates are trusted, and another is named as the cause", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  await using lab = await setUp();
  const { box } = lab;
  const makeCertificate = (name, more = "") => {
    const words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 " +
      `-subj /CN=${name} -keyout ${name}.key -out ${name}.pem ${more}`;
    const args = words.trim().split(" ");
    assert(new Deno.Command("openssl", { args, cwd: box.root }).outputSync().success);
  };
  makeCertificate("root");
  makeCertificate(
    "site",
    "-CA root.pem -CAkey root.key -addext subjectAltName=IP:127.0.0.1 " +
      "-addext basicConstraints=CA:FALSE",
  );
  const [cert, key] = ["site.pem", "site.key"].map((name) => Deno.readTextFileSync(box.path(name)));
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, cert, key, onListen() {} },
    () => Response.json({ data: { content: article("kites") } }),
  );
  const endpoints = { ...lab.web.endpoints, jina: `https://127.0.0.1:${server.addr.port}` };
  box.env.BOOKMARK_RESEARCH_ENDPOINTS = JSON.stringify(endpoints);
  const read = async (env) =>
    JSON.parse((await box.run(["fetch-web", KITES, "--provider", "jina"], { env })).stdout);
  assert.equal((await read({ SSL_CERT_FILE: box.path("root.pem") })).status, "ok");
  // A client hands on a variable that is not set as an empty one.
  const emptied = Object.fromEntries(NETWORK_VARIABLES.map((name) => [name, ""]));
  const excepted = { HTTPS_PROXY: lab.web.exa.origin, no_proxy: "127.0.0.1" };
  assert.equal(
    (await read({ ...emptied, ...excepted, SSL_CERT_FILE: box.path("root.pem") })).status,
    "ok",
  );
  const [refused] = (await read({})).attempts;
  assert.equal(refused.error_kind, "certificate_error");
  assert.match(refused.error, /DENO_CERT/);

  Object.assign(box.env, lab.web.env);
  lab.web.setPage(KITES, { text: article("kites") });
  assert.equal((await read({ SSL_CERT_FILE: box.path("gone.pem") })).status, "ok");
});
