import { basename, isAbsolute } from "node:path";
import { overMcp, QUESTION, ScriptedAgent } from "../../support/agent.ts";
import { filesUnder } from "../../support/files.ts";
import { program } from "../../support/program.ts";
import { article } from "../../support/standins/mod.ts";
import { until } from "../../support/until.ts";
import { pageWrite } from "../../support/wiki.ts";
import {
  GONE,
  LAMPS,
  provideCodex,
  SETTINGS,
  WICKS,
  writeCanvas,
  writeChrome,
  writeExport,
} from "../tour/inputs.ts";

/** Enough bookmarks for a file that the program treats as large. */
export const KITES = Array.from({ length: 1500 }, (_, at) => `Kite number ${at}`);

/** Has the program under test write every kind of store into the sandbox. */
export async function fillStores(world) {
  const { box, web } = world;
  web.setAnyPage((url) =>
    url === GONE ? { status: 404 } : { title: "An invented page", text: article(url) }
  );
  web.setAnyHits(() => [{ url: WICKS, title: "Wicks", snippet: "Trim them." }]);
  Deno.chmodSync(
    box.write("home/.config/bookmark-research/credentials.json", {
      OPENAI_API_KEY: "an-invented-key",
    }),
    0o600,
  );
  await box.json([
    "config",
    "set",
    "--input",
    "-",
    "professional_research.enabled=true",
    "wiki.after_research=off",
  ], { input: SETTINGS });
  // No server runs yet, since its watcher would race with these syncs.
  await fillLibrary(box);
  await installIntoCodex(box);

  const server = await box.mcp();
  const { call, attempt } = server;
  await call("fetch_web", { urls: [LAMPS, GONE] });
  web.setPage(LAMPS, { title: "Lamps, revised", text: `${article("lamps")}\n\n油灯需要灯芯。` });
  await call("fetch_web", { urls: [LAMPS] });
  await call("research_readiness");
  const pendingTask = await fillTasks(world, server);
  await call("search_archive", { query: "history" });
  web.tavily.fail({ status: 429, headers: { "retry-after": "600" } });
  await attempt("search_web", { targets: ["oil"], providers: ["tavily"] });

  const release = web.exa.hold();
  const earlierCalls = web.exa.calls.length;
  const read = {
    research_id: pendingTask,
    operation_id: "cut-off",
    question_id: QUESTION.id,
    next: 1,
  };
  const cutOff = attempt("research_fetch", read).catch(() => {});
  await until(() => web.exa.calls.length > earlierCalls);
  Deno.kill(server.pid, "SIGKILL");
  await cutOff;
  release();
}

async function fillLibrary(box) {
  const sync = (id, ...words) => box.json(["sync", "--source-id", id, ...words]);
  for (const title of ["Lamps", "Oil lamps", "Oil lamps 油灯"]) {
    await sync("lamps", writeExport(box, title), "--mode", "snapshot");
  }
  for (const titles of [KITES.slice(0, 2), KITES.slice(0, 3), KITES]) {
    writeChrome(box, titles);
    await sync("chrome", "--browser", "chrome");
  }
  await sync("canvas", writeCanvas(box), "--mode", "live");
  await sync("dropped", box.write("dropped.md", "[Dropped](https://dropped.example/)"));
  await box.json(["remove", "dropped"]);
  await box.json(["find", "kite"]);
}

async function installIntoCodex(box) {
  provideCodex(box);
  await box.json(["install", "codex"]);
  // No path of the machine that does the freezing may stay in the record.
  Deno.removeSync(box.path("bin/codex"));
  box.write("data/installations/codex/lib/bookmark-research.js", "// Left out for its size.\n");
  for (const path of filesUnder(box.path("data/installations"))) {
    const text = Deno.readTextFileSync(path);
    const neutral = [program.command, ...program.args].filter(isAbsolute)
      .reduce((text, real) => text.replaceAll(real, `/tmp/release/${basename(real)}`), text);
    Deno.writeTextFileSync(path, neutral);
  }
}

/** Starts a task in each state, and gives the ID of the one that stays active. */
async function fillTasks({ box, openai }, server) {
  const { call } = server;
  const start = async (brief, input) =>
    (await call("research_start", { brief, questions: [QUESTION], ...input })).research_id;
  const complete = async (research_id) => {
    const agent = new ScriptedAgent(overMcp(server), research_id);
    await agent.readAll();
    await agent.finish("completed");
    return research_id;
  };
  const select = { group_id: "Sourdough" };
  const completed = await complete(
    await start("Completed", { source_ids: ["canvas"], scope_mode: "subset", select }),
  );
  const elsewhere = await complete(
    await start("Elsewhere", { urls: [WICKS], output_directory: box.path("elsewhere") }),
  );
  await call("wiki_write", pageWrite("bread", completed, { text: "First." }));
  await call("wiki_write", {
    ...pageWrite("bread", completed, { text: "Second." }),
    expected_revision: 1,
  });
  await call(
    "wiki_write",
    pageWrite("wicks", elsewhere, { links: [{ page_id: "bread", relation: "lights" }] }),
  );

  const cancelled = await start("Cancelled", { urls: [LAMPS] });
  await call("research_finish", {
    research_id: cancelled,
    status: "cancelled",
    summary: "Not needed.",
  });

  const research_id = await start("Incomplete", { source_ids: ["lamps"] });
  const question_id = QUESTION.id;
  await call("research_search", {
    research_id,
    operation_id: "search",
    queries: [{ question_id, query: "wicks" }],
  });
  await new ScriptedAgent(overMcp(server), research_id).readNext();
  const job = { provider: "openai", input: "Lamps", operation_id: "job" };
  const { external_id } = await call("research_service_start", {
    ...job,
    research_id,
    question_id,
  });
  openai.complete("Trim the wick weekly.", LAMPS);
  await call("research_service_result", { external_id, refresh: true });
  await call("research_service_import", { external_id, operation_id: "import" });
  await call("research_service_start", { ...job, operation_id: "still-queued" });
  await call("research_finish", {
    research_id,
    status: "incomplete",
    summary: "One page is gone.",
  });
  return await start("Active", { urls: ["https://oil.example/"] });
}
