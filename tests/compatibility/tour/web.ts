import { join } from "node:path";
import { CHECKOUT } from "../../support/program.ts";
import { GONE, LAMPS, SETTINGS, WICKS } from "./inputs.ts";

/** Settings, providers, the archive, and the tools that only compute. */
export async function visitWeb({ box, web, step }) {
  await step("defaults", "get_settings", {}, "config show");
  const file = box.write("changes.json", SETTINGS);
  await step("changed", "update_settings", { changes: SETTINGS }, "config set", `--input ${file}`);
  await step(
    "refused",
    "update_settings",
    { changes: { timeout_seconds: -1 } },
    "config set",
    "timeout_seconds=-1",
  );

  await step("offline", "search_providers", {}, "providers");
  await step("probed", "search_providers", { probe: true }, "providers", "--probe");
  await step("offline", "research_readiness", { offline: true }, "readiness", "--offline");
  const checks = { refresh: true, test_retrieval: true, host: "codex", service: "openai" };
  await step(
    "tested",
    "research_readiness",
    checks,
    "readiness",
    "--refresh --test-retrieval --host codex --service openai",
  );
  await step("cached", "research_readiness", { service: "parallel" });
  await step("plain", "research_route", {}, "research route");
  const batch = {
    host: "claude_code",
    task_shape: "batch_research",
    depth: "deep",
    observed_tools: ["Agent"],
  };
  await step("a batch", "research_route", batch, "research route", "--input -");

  await step("hits", "search_web", { targets: ["lamps"] }, "search-web", "lamps");
  web.exa.fail({ status: 400 });
  await step("one provider fails", "search_web", { targets: [{ target: "wicks", query: "trim" }] });
  await step(
    "all fail",
    "search_web",
    { targets: ["oil"], providers: ["exa"] },
    "search-web",
    "oil --provider exa",
  );
  await step("by a fallback", "fetch_web", { urls: [WICKS] });
  web.exa.recover();
  await step("private", "search_web", { targets: ["https://intranet.example/plans", "lamps"] });

  await step(
    "one read and one gone",
    "fetch_web",
    { urls: [LAMPS, GONE] },
    "fetch-web",
    `${LAMPS} ${GONE}`,
  );
  await step("all gone", "fetch_web", { urls: [GONE] }, "fetch-web", GONE);
  await step(
    "raw and unsaved",
    "fetch_web",
    { urls: [LAMPS], raw: true, archive: false },
    "fetch-web",
    `${LAMPS} --raw --no-archive`,
  );
  await step("cut short", "fetch_web", { urls: ["https://long.example/"], max_characters: 100 });
  await step("no URL", "fetch_web", { urls: ["lamps"] });
  const { results: [{ sha256 }] } = await step(
    "hits",
    "search_archive",
    { query: "history", limit: 1 },
    "search-archive",
    "history --limit 1",
  );
  await step("no hits", "search_archive", { query: "zeppelin" });
  await step(
    "a part",
    "read_archive",
    { sha256, limit: 50 },
    "read-archive",
    `${sha256} --limit 50`,
  );
  await step("unknown", "read_archive", { sha256: "0".repeat(64) });

  const suite = JSON.parse(Deno.readTextFileSync(join(CHECKOUT, "demo/synthetic_suite.json")));
  await step("scored", "evaluate_research", suite, "evaluate", "--input -");
}
