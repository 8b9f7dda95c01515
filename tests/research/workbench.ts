import assert from "node:assert/strict";
import { UserError } from "../../src/base/errors.ts";
import { archivePages } from "../../src/pages/save.ts";
import { AGENT_PAGE_BYTES } from "../../src/settings/context.ts";
import { loadSettings } from "../../src/settings/settings.ts";
import { callerFor } from "../support/call.ts";
import { hashesUnder } from "../support/files.ts";
import { Sandbox } from "../support/sandbox.ts";
import { article, startStandIns } from "../support/standins/mod.ts";

export const KITES = "https://kites.example/";
export const TIDES = "https://tides.example/tables";
export const KITE_TEXT = "Box kites fly in a steady wind.\nThey’re slow to launch — but stable.";

/** Three passages, of which only the last speaks of bridles. */
export const LONG_TEXT = [
  `# Kites\n\n${"A kite needs a steady wind and an open field. ".repeat(12).trim()}`,
  `## Sails\n\n${"The sail is cut from light nylon and hemmed. ".repeat(12).trim()}`,
  "## Lines\n\nTie the `bridle` to the **lower\nspar**, as [the guide](https://guide.example/a) says.",
].join("\n\n");

export function manyUrls(count) {
  return Array.from({ length: count }, (_, at) => `https://site-${at}.example/`);
}

/** The tools as an agent has them, in this process, with stand-ins for the web. */
export async function workbench(env = {}) {
  const web = await startStandIns();
  const box = new Sandbox({ ...web.env, ...env });
  const context = box.context({ guarded: true, pageBytes: AGENT_PAGE_BYTES });
  web.setAnyPage((url) => ({ title: "A page", text: article(url) }));

  async function call(name, args, overrides = {}) {
    const json = JSON.stringify(
      await callerFor({ ...context, ...overrides })(name, args),
    );
    assert(new Blob([json]).size <= 28_000, `${name} gave ${new Blob([json]).size} bytes`);
    return JSON.parse(json);
  }

  return {
    web,
    box,
    context,
    call,
    configure: (changes) => call("update_settings", { changes }, { guarded: false }),
    sync: (package_path, source_id, more) =>
      call("sync_package", { package_path, source_id, ...more }),
    /** Saves pages as `save_pages` does. Each is its text, or `{ text, caveats, daysOld, details }`. */
    save(pages) {
      const saved = Object.entries(pages).map(([url, page]) => {
        const { text = page, caveats = [], daysOld = 1, details } = page;
        const retrieved_at = new Date(context.now() - daysOld * 86_400_000).toISOString();
        return { url, title: "A saved page", text, caveats, retrieved_at, details };
      });
      return archivePages(context, loadSettings(context).archive.directory, saved);
    },
    async start(args = { urls: [KITES, TIDES] }) {
      const questions = [{ id: "q1", question: "What flies?" }];
      return new OpenTask(
        call,
        await call("research_start", { brief: "Kites", questions, ...args }),
      );
    },
    async [Symbol.asyncDispose]() {
      await box[Symbol.asyncDispose]();
      await web[Symbol.asyncDispose]();
    },
  };
}

class OpenTask {
  #operations = 0;

  constructor(call, started) {
    this.started = started;
    this.update = async () => {
      const result = await this.call("update");
      const { directory } = await call("research_status", { research_id: result.research_id });
      return new OpenTask(call, { ...result, directory });
    };
    this.search = (queries, args) =>
      call("search_passages", { research_id: this.id, queries, ...args });
    this.id = started.research_id;
    this.directory = started.directory;
    this.call = (name, args, overrides) =>
      call(`research_${name}`, { research_id: this.id, ...args }, overrides);
  }

  async record(entry) {
    return (await this.call("record", { entry })).recorded;
  }

  batch(...entries) {
    return this.call("record", { entries });
  }

  async items(section) {
    return (await this.call("status", { section, limit: 100 })).items;
  }

  #operation() {
    return { operation_id: `op-${++this.#operations}`, question_id: "q1" };
  }

  fetch(args, overrides) {
    return this.call("fetch", { ...this.#operation(), ...args }, overrides);
  }

  async supply(url = KITES, text = KITE_TEXT, more = {}) {
    const request = { ...this.#operation(), url, text, provenance: { kind: "page" }, ...more };
    return (await this.call("import_evidence", request)).sources[0];
  }

  judge(source, verdict) {
    return this.record({ kind: "source_review", source_id: source.id, verdict, text: "Looked." });
  }

  claim(source, quote = "Box kites fly", more = {}) {
    const citations = [{ source_id: source.id, quote }];
    return this.record({ kind: "claim", question_id: "q1", statement: "So.", citations, ...more });
  }

  answer(...claims) {
    const claim_ids = claims.map(({ id }) => id);
    return this.record({ kind: "answer", question_id: "q1", answer: "Kites.", claim_ids });
  }

  /** Takes one URL all the way to a substantive review. */
  async review(url = KITES, text = KITE_TEXT) {
    const source = await this.supply(url, text);
    await this.judge(source, "accepted");
    const claim = await this.claim(source, text.slice(0, 13));
    const entry = {
      kind: "inventory_review",
      inventory_id: source.inventory_ids[0],
      disposition: "reviewed",
      text: "Read.",
      question_ids: ["q1"],
      source_ids: [source.id],
      claim_ids: [claim.id],
    };
    await this.record(entry);
    return { source, claim, entry };
  }

  finish(status = "completed") {
    return this.call("finish", { status, summary: "Kites fly." });
  }

  /** Asserts that `attempt` is refused in these words, and leaves every file of the task as it was. */
  async refuses(attempt, pattern) {
    const before = hashesUnder(this.directory);
    const error = await attempt().then(
      () => assert.fail(`not refused: ${pattern}`),
      (error) => error,
    );
    assert(error instanceof UserError, error);
    assert.match(error.message, pattern);
    assert.deepEqual(hashesUnder(this.directory), before);
    return error.message;
  }
}
