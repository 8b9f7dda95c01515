import assert from "node:assert/strict";
import { linksOf } from "../../src/pages/store/links.ts";
import { readPageLog } from "../../src/pages/store/page_log.ts";
import { runToEnd } from "../support/commands.ts";
import { program } from "../support/program.ts";
import { Sandbox } from "../support/sandbox.ts";
import { article, html, redirect } from "../support/sites.ts";
import { article as prose, startStandIns } from "../support/standins/mod.ts";
import { terminalCommand } from "../support/terminal.ts";
import { until } from "../support/until.ts";
import { counts, library } from "./support.ts";

const logOf = ({ box }) => readPageLog(box.path("data/knowledge"));

/** A route that answers only once it is opened. */
function gate(page) {
  const { promise, resolve } = Promise.withResolvers();
  return { route: () => promise.then(() => html(page)), open: resolve };
}

Deno.test("save reads each page once, gives each link its status, and then asks for no saved page", async () => {
  await using it = library();
  const { sites, box } = it;
  const head = `<meta name="author" content="Ada Crumb">`;
  const good = sites.add({ "/rye": article("Rye", undefined, head) });
  const elsewhere = `${sites.add({ "/spelt": article("Spelt") })}/spelt`;
  const urls = {
    ok: `${good}/rye`,
    moved: `${sites.add({ "/old": redirect(301, elsewhere) })}/old`,
    dead: `${sites.add({})}/gone`,
    blocked: `${sites.add({ "/wall": () => html("No robots", 403) })}/wall`,
    suspect: `${sites.add({ "/lost": article("Page not found", "<p>Sorry.</p>") })}/lost`,
    unknown: `${sites.add({ "/down": () => html("Back soon", 500) })}/down`,
    skipped: `${good}/feed?token=3f9a`,
  };
  await it.bookmark([...Object.values(urls), `${urls.ok}#crumb`, "javascript:print()"]);

  const first = await box.json(["save"]);
  assert.deepEqual([first.status, first.urls], ["done", 8]);
  assert.deepEqual(counts(first), { saved: 2, no_text: 4, skipped: 2 });
  const links = linksOf(it.context, Object.values(urls));
  assert.deepEqual(links.map(({ status }) => status), Object.keys(urls));
  assert.equal(links[1].moved_to, elsewhere);
  assert.equal(logOf(it).find(({ title }) => title === "Rye").details.author, "Ada Crumb");
  const { pages } = await box.json(["passages", "starter"]);
  assert.deepEqual(pages.map(({ url }) => url).sort(), [urls.ok, urls.moved].sort());

  assert.deepEqual(counts(await box.json(["save"])), { already_saved: 2, no_text: 4, skipped: 2 });
  assert.deepEqual(sites.pathsAt(good), ["/robots.txt", "/rye"]);
});

Deno.test("--max-age asks whether a page has changed, and keeps its earlier text", async () => {
  await using it = library();
  let edition = "first";
  const site = it.sites.add({
    "/news": ({ headers }) =>
      headers.get("if-none-match") === edition
        ? new Response(null, { status: 304 })
        : html(article(`The ${edition} edition`, `<p>${prose(edition)}</p>`), 200, {
          etag: edition,
        }),
  });
  await it.bookmark([`${site}/news`, `${it.sites.add({ "/plain": article("No ETag") })}/plain`]);
  const save = async (days) => counts(await it.box.json(["save", "--max-age", days]));
  assert.deepEqual(await save("30"), { saved: 2 });
  assert.deepEqual(await save("30"), { already_saved: 2 });
  assert.deepEqual(await save("0"), { unchanged: 2 });
  assert.equal(it.sites.visitsTo(site).at(-1).headers.get("if-none-match"), "first");
  edition = "second";
  assert.deepEqual(await save("0"), { saved: 1, unchanged: 1 });
  assert.deepEqual(
    logOf(it).map(({ title }) => title).sort(),
    ["No ETag", "The first edition", "The second edition"],
  );
});

Deno.test("filters and a limit choose the pages, and the next run takes the next ones", async () => {
  await using it = library();
  const [gone, page, other] = [{}, { "/a": article("Oats") }, { "/a": article("Tax") }]
    .map((routes) => it.sites.add(routes));
  await it.bookmark([
    ...[gone, page].map((site) => ({ url: `${site}/a`, folder: "Bread" })),
    { url: `${other}/a`, folder: "Money" },
  ]);
  const save = () => it.box.json(["save", "marks", "--folder", "Bread", "--limit", "1"]);
  const first = await save();
  assert.deepEqual([counts(first), first.over_limit], [{ no_text: 1 }, 1]);
  assert.deepEqual(counts(await save()), { saved: 1 });
  assert.deepEqual(it.sites.visitsTo(other), []);
});

Deno.test("Ctrl-C keeps what has arrived, and the next run reads only the rest", async () => {
  await using it = library();
  const slow = gate(article("Slow"));
  const quick = it.sites.add({ "/a": article("Quick") });
  await it.bookmark([`${quick}/a`, `${it.sites.add({ "/a": slow.route })}/a`]);
  const child = it.box.spawn(["save"]);
  await until(() => logOf(it).length === 1);
  child.kill("SIGINT");
  const { code, stdout } = await runToEnd(child, "");
  const report = JSON.parse(stdout);
  assert.deepEqual([code, report.status], [130, "stopped"]);
  assert.deepEqual(counts(report), { saved: 1, remaining: 1 });
  slow.open();
  assert.deepEqual(counts(await it.box.json(["save"])), { already_saved: 1, saved: 1 });
});

Deno.test("the tool answers with counts, goes on in the server, and a later call reports", async () => {
  await using it = library();
  const slow = gate(article("Slow"));
  const site = it.sites.add({ "/a": slow.route });
  await it.bookmark([`${site}/a`]);
  const server = await it.box.mcp("--time-limit", "3");
  const first = await server.call("save_pages");
  assert.deepEqual([first.status, counts(first)], ["running", { remaining: 1 }]);
  slow.open();
  await until(() => logOf(it).length === 1);
  const second = await server.call("save_pages");
  assert.deepEqual([second.status, counts(second)], ["done", { saved: 1 }]);
  assert(!JSON.stringify([first, second]).includes(site));
  assert.deepEqual(counts(await server.call("save_pages")), { already_saved: 1 });
  assert.deepEqual(it.sites.pathsAt(site), ["/robots.txt", "/a"]);
});

Deno.test("two runs at once take turns, and read no page twice", async () => {
  await using it = library();
  const site = it.sites.add({ "/a": article("Oats") });
  await it.bookmark([`${site}/a`]);
  const reports = await Promise.all([it.box.json(["save"]), it.box.json(["save"])]);
  assert.deepEqual(reports.map(({ saved }) => saved).sort(), [0, 1]);
  assert.deepEqual(it.sites.pathsAt(site), ["/robots.txt", "/a"]);
});

Deno.test("while direct reading is off, a script gets the command and a person is asked", async () => {
  await using it = library({ direct: { enabled: false } });
  const { box } = it;
  await it.bookmark([`${it.sites.add({ "/a": article("Oats") })}/a`]);
  const command = /config set direct\.enabled=true/;
  assert.match(await box.error(["save"]), command);
  assert.match(await (await box.mcp()).error("save_pages"), command);

  async function answer(typed) {
    const words = [program.command, ...program.args, "save"];
    const child = terminalCommand(words, box.root, { ...box.env, NO_COLOR: "1" }, "piped").spawn();
    const keys = child.stdin.getWriter();
    let screen = "";
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      const wasAsked = screen.includes("[n]");
      screen += text;
      if (!wasAsked && screen.includes("[n]")) await keys.write(new TextEncoder().encode(typed));
    }
    await Promise.all([child.status, keys.close().catch(() => {})]);
    return screen;
  }
  assert.match(await answer("\r"), /contacts the site of each bookmark[^]*Nothing was read/);
  assert.deepEqual(it.sites.visits, []);
  assert.match(await answer("y\r"), /Saved 1 page/);
  assert.equal((await box.json(["config", "show"])).settings.direct.enabled, true);
});

Deno.test("providers read in bulk only up to a limit, and get no private or secret URL", async () => {
  await using web = await startStandIns();
  web.setAnyPage((url) => ({ title: url, text: prose(url) }));
  const direct = { enabled: false, allow_hosts: ["listed.example", "203.0.113.0/24"] };
  await using it = library({ direct }, web.env);
  const open = ["a", "b", "c"].map((name) => `https://${name}.example/`);
  const kept = ["https://listed.example/", "http://203.0.113.9/", "https://d.example/?token=1"];
  await it.bookmark([...kept, ...open]);
  const via = ["save", "--via", "providers"];
  assert.match(await it.box.error(via), /limit.*must be given/);
  const server = await it.box.mcp();
  assert.match(await server.error("save_pages", { via: "providers", limit: 201 }), /at most 200/);

  const save = async () => counts(await it.box.json([...via, "--limit", "2"]));
  assert.deepEqual(await save(), { saved: 2, not_for_providers: 3 });
  assert.deepEqual(await save(), { already_saved: 2, saved: 1, not_for_providers: 3 });
  assert.deepEqual(
    web.all.flatMap(({ calls }) => calls).flatMap((call) => call.arguments.urls),
    open,
  );
});

Deno.test("--from takes clipped notes and saved pages, and names each file that it cannot use", async () => {
  await using box = new Sandbox();
  const at = (name) => `https://members.example/${name}`;
  const note = (head) => `---\n${head}\n---\nThe starter doubles in six hours.\n`;
  const page = (title, head) => article(title, undefined, head);
  const files = {
    "clip.md": note(`title: Rye: a primer\nsource: "${at("rye")}"\nauthor:\n  - "Ada Crumb"`),
    "notes/Spelt.md": `\ufeff${note(`URL: ${at("spelt")} # clipped`)}`.replaceAll("\n", "\r\n"),
    "Oats.html": `<!-- saved from url=(0028)${at("oats")} -->\n${page("Oats")}`,
    "Oats_files/frame.html": `<!-- saved from url=(0026)${at("ad")} -->\n${page("An advert")}`,
    "single.html": `<!--\n Page saved with SingleFile \n url: ${at("barley")} \n-->` +
      page("Barley", `<style>a{background:url(data:image/png;base64,${"A".repeat(6e6)})}</style>`),
    "firefox.htm": page("Millet", `<link rel="canonical" href="${at("millet")}">`),
    "phone.mhtml": [
      `Content-Type: multipart/related;\r\n\tboundary="--cut"\r\n\r\n----cut`,
      `Content-Transfer-Encoding: quoted-printable\r\nContent-Location: ${at("rice")}\r\n`,
      page("=E7=B1=B3 ri=\r\nce").replaceAll('="', '=3D"'),
      "----cut--",
    ].join("\r\n"),
    "diary.md": note("source: my grandmother"),
    "nameless.html": page("Nameless"),
    "picture.png": "not a page",
  };
  for (const [name, content] of Object.entries(files)) box.write(`clips/${name}`, content);

  const report = await box.json(["save", "--from", "clips"]);
  assert.deepEqual([report.files, report.saved], [8, 6]);
  assert.deepEqual(report.problems.map(({ path }) => path), [
    "clips/diary.md",
    "clips/nameless.html",
  ]);
  const { pages } = await box.json(["passages", "starter"]);
  assert.deepEqual(Object.fromEntries(pages.map(({ url, title }) => [url, title])), {
    [at("rye")]: "Rye: a primer",
    [at("spelt")]: "Spelt",
    [at("oats")]: "Oats",
    [at("barley")]: "Barley",
    [at("millet")]: "Millet",
    [at("rice")]: "米 rice",
  });
  for (const { caveats } of pages) assert.deepEqual(caveats, ["supplied_by_user"]);
  assert.equal(report.warnings, undefined);
  await box.json(["sync", box.write("links.txt", `${at("rye")}#crust`)]);
  const again = await box.json(["save", "--from", "clips"]);
  assert.equal(again.unchanged, 6);
  assert.match(again.warnings.join(), /No bookmark has the URL of 5 pages.*search-archive/);
  assert.match(await box.error(["save", "--from", "nowhere"]), /nowhere does not exist/);
  assert.match(await box.error(["save", "--from", "clips", "--site", "a.example"]), /--site/);
});

Deno.test("save says how to allow a private host that it skipped", async () => {
  await using it = library({ direct: { enabled: true, allow_hosts: [] } });
  await it.bookmark([`${it.sites.add({ "/a": article("Oats") })}/a`]);
  assert.match((await it.box.terminal(["save"])).text, /config set direct\.allow_hosts=HOST/);
  assert.deepEqual(it.sites.visits, []);
});
