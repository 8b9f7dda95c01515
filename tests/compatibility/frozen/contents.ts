import { listDirectory } from "../../../src/base/storage/files.ts";

const SECTIONS = [
  "questions",
  "inventory",
  "sources",
  "claims",
  "inventory_reviews",
  "operations",
  "external_runs",
  "events",
];

/**
 * What the stores hold, as the tools give it back. It leaves out what a later release may word or
 * work out differently, and names every field that it takes, so that new fields change nothing.
 * Recorded releases are compared with this, so what it takes of their stores must stay the same.
 */
export async function readContents(box, call) {
  const { settings } = await call("get_settings");
  const contents = {
    settings: [
      settings.search.providers,
      settings.fetch.providers,
      settings.privacy.never_send,
      settings.wiki.after_research,
      settings.professional_research.enabled,
    ],
    sources: await each((await call("index_status")).sources, (source) => readSource(call, source)),
    pages: await readPages(call),
    tasks: await each((await call("research_status")).tasks, (task) => readTask(call, task)),
    runs: await each(
      listDirectory(box.path("data/service-runs")),
      async ({ name: external_id }) =>
        pick(
          await call("research_service_result", { external_id }),
          "external_id operation_id provider status text citation_count",
        ),
    ),
    wiki: await each((await call("wiki_list")).pages, (page) => readWikiPage(call, page)),
  };
  return JSON.parse(JSON.stringify(contents).replaceAll(box.root, "ROOT"));
}

async function readSource(call, { source_id }) {
  const { versions } = await call("source_history", { source_id });
  const bookmarks = [];
  for (let offset = 0; offset !== null;) {
    const page = await call("search_bookmarks", { source_id, offset, limit: 100, refresh: false });
    bookmarks.push(...page.results);
    offset = page.next_offset;
  }
  return {
    source_id,
    ...pick(
      (await call("index_status", { source_id })).source,
      "mode version_id input_path format",
    ),
    versions: versions.map((version) => pick(version, "version_id created_at snapshot_path")),
    bookmarks: bookmarks.map((row) =>
      pick(row, "item_id title url folder_path tags note added_at")
    ),
  };
}

async function readPages(call) {
  const { results } = await call("search_archive", { query: "history", limit: 20 });
  return await each(results.toSorted((a, b) => a.sha256 < b.sha256 ? -1 : 1), async (page) => ({
    ...pick(page, "sha256 url"),
    ...pick(await call("read_archive", { sha256: page.sha256 }), "text"),
  }));
}

async function readTask(call, task) {
  const { research_id } = task;
  const fields =
    "id kind status url original_url sha256 question answer statement citations disposition operation_id inventory_id text";
  const sections = await each(SECTIONS, async (section) => {
    const { items } = await call("research_status", { research_id, section, limit: 100 });
    return [section, items.map((item) => pick(item, fields))];
  });
  const { checked } = await call("research_verify", { research_id });
  return {
    ...pick(task, "research_id brief status"),
    ...pick(checked, "quotes"),
    ...Object.fromEntries(sections),
  };
}

function readWikiPage(call, { page_id, revision: latest }) {
  return each(Array.from({ length: latest }, (_, at) => at + 1), async (revision) => {
    const { page, validation } = await call("wiki_get", { page_id, revision });
    const sections = page.sections.map((section) => pick(section, "heading text"));
    return {
      page_id,
      sections,
      links: page.links.map((link) => link.page_id),
      status: validation.status,
    };
  });
}

function pick(object, names) {
  return Object.fromEntries(names.split(" ").map((name) => [name, object[name]]));
}

async function each(list, read) {
  const results = [];
  for (const member of list) results.push(await read(member));
  return results;
}
