// The makers' own server output, replayed over HTTP to the real client.
import assert from "node:assert/strict";
import { join } from "node:path";
import { SAMPLES, sampleTest } from "../support/program.ts";
import { pluck, setUp } from "./support.ts";

const load = (name) => JSON.parse(Deno.readTextFileSync(join(SAMPLES, "providers", name)));

/** Replays one recorded call. A day passes first, so that no earlier limit still holds. */
async function replay(lab, provider, { call, result }) {
  const standIn = lab.web[provider];
  lab.wait(86_400);
  standIn.fail((request) => standIn.reply(request, { result }), { times: 1 });
  const { urls, query = "any" } = call.arguments;
  if (!urls) {
    const found = await lab.search([query], { providers: [provider] });
    return { attempt: found.batches[0], hits: found.targets[0].results };
  }
  const { attempts, pages } = await lab.fetch(urls, { provider, archive: false });
  return { attempt: attempts[0], pages };
}

const EXA_ERRORS = {
  "fetch-all-failed": "provider_error",
  "error-401-keyed": "authentication_required",
  "error-402-keyed": "quota_exhausted",
  "error-429-keyed": "rate_limited",
  "error-429-anonymous-upstream": "rate_limited",
  "error-503-retried": "transient_http",
  "error-missing-argument": "schema_mismatch",
  "error-unknown-tool": "tool_unavailable",
};

/** What the server's upstream held for a URL, which the client never sees, is the right answer. */
function expectedPage(url, { results = [], statuses = [] }) {
  const isOnlyRequest = statuses.length === 1 && statuses[0].id === url;
  const page = results.find((result) => result.url === url || isOnlyRequest);
  const error = statuses.find(({ id }) => id === url)?.error?.tag;
  if (error) return { status: "provider_error", error, text: null, title: null, author: null };
  return {
    status: !page ? "unrecognized_or_not_returned" : page.text ? "extracted" : "no_extract",
    error: null,
    text: page?.text || null,
    title: page?.title?.replace(/\s+/g, " ") ?? null,
    author: page?.author ?? null,
  };
}

sampleTest("every recorded Exa call gives what its upstream held", async () => {
  await using lab = await setUp();
  lab.web.exa.tools = load("exa-tools-list.json").tools;
  const calls = Object.entries(load("exa-calls.json"))
    .filter(([name]) => !name.startsWith("fetch-ambiguous-b"));
  assert.equal(calls.length, 20);
  for (const [name, sample] of calls) {
    const { attempt, hits, pages } = await replay(lab, "exa", sample);
    assert.equal(attempt.error_kind, EXA_ERRORS[name], name);
    if (name.startsWith("error-")) continue;
    const upstream = sample.upstream.body;
    if (hits) {
      const expected = upstream.results
        .map((row) => [row.url, row.title, row.highlights?.join("\n") ?? row.text ?? ""]);
      assert.deepEqual(
        hits.map(({ url, title, snippet }) => [url, title, snippet]),
        expected,
        name,
      );
    } else {
      const got = pages.map((page) => ({
        status: page.extraction_status,
        error: page.provider_error,
        text: page.text,
        title: page.title,
        author: page.provider_author,
      }));
      const { urls } = sample.call.arguments;
      assert.deepEqual(got, urls.map((url) => expectedPage(url, upstream)), name);
    }
  }
  assert(lab.web.exa.calls.every((call) => !("objective" in call.arguments)));
});

const EXA_EXCHANGES = {
  "call-without-handshake": [undefined, undefined],
  "call-with-unknown-session": [undefined, undefined],
  "accept-json-only": ["http_error", 406],
  "get": ["http_error", 405],
  "delete": ["http_error", 405],
  "unsupported-protocol-header": ["http_error", 400],
  "401-tool-needs-key": ["authentication_required", 401],
  "429-anonymous-limit": ["rate_limited", 429],
};

sampleTest("every recorded Exa HTTP exchange is understood", async () => {
  await using lab = await setUp();
  const { exa } = lab.web;
  const { initialize, initialized, ...others } = load("exa-http.json");
  const recorded = ({ response }) => (request) => ({
    ...response,
    body: response.body.replace(/"id":\d+/, `"id":${request.body.id}`),
  });
  exa.fail(recorded(initialize), { on: "initialize" });
  exa.fail(recorded(initialized), { on: "initialized" });
  exa.fail((request) => exa.reply(request, { result: load("exa-tools-list.json") }), {
    on: "list",
  });

  assert.deepEqual(Object.keys(others), Object.keys(EXA_EXCHANGES));
  let batch;
  for (const [name, exchange] of Object.entries(others)) {
    exa.fail(recorded(exchange), { times: 1 });
    batch = await lab.ask("exa");
    assert.deepEqual([batch.error_kind, batch.http_status], EXA_EXCHANGES[name], name);
  }
  assert.equal(batch.retry_after_seconds, 72_425);
  assert.doesNotMatch(batch.error, /exa\.ai/);
  // After the handshake we send the headers that the recorded client did.
  for (const [header, value] of Object.entries(initialized.request.headers)) {
    assert.deepEqual([...new Set(exa.requests.slice(1).map((one) => one.headers[header]))], [
      value,
    ]);
  }
});

sampleTest("Tavily's prose is never taken for a success", async () => {
  await using lab = await setUp();
  lab.web.tavily.tools = load("tavily-stdio-tools-list.json").tools;
  const calls = Object.entries(load("tavily-stdio-calls.json"));
  assert.equal(calls.length, 9);
  for (const [name, sample] of calls) {
    const { attempt, hits = [], pages = [] } = await replay(lab, "tavily", sample);
    assert.equal(attempt.error_kind, sample.result.isError ? "tool_error" : "result_format", name);
    assert.deepEqual([...hits, ...pluck(pages, "text").filter(Boolean)], [], name);
  }
});
