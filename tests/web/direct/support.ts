import { readPages } from "../../../src/web/direct/mod.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { Sites } from "../../support/sites.ts";

/** Loopback sites, and a context in which direct reading is on and may reach them. */
export function reading({ direct = {}, ...settings } = {}, env = {}) {
  const sites = new Sites();
  const box = new Sandbox(env);
  box.env.BOOKMARK_RESEARCH_CONFIG = box.write("settings.json", {
    direct: { enabled: true, allow_hosts: ["127.0.0.0/8"], ...direct },
    ...settings,
  });
  const context = box.context();
  return {
    sites,
    box,
    context,
    /** The outcomes of a bulk run, in the order of the URLs. */
    async readAll(urls) {
      const outcomes = await Array.fromAsync(readPages(context, urls.map((url) => ({ url }))));
      return outcomes.sort((a, b) => urls.indexOf(a.url) - urls.indexOf(b.url));
    },
    async [Symbol.asyncDispose]() {
      await box[Symbol.asyncDispose]();
      await sites[Symbol.asyncDispose]();
    },
  };
}

/** An outcome's status, followed by its problem if it has one. */
export function verdict({ status, problem }) {
  return problem ? `${status} ${problem.code}` : status;
}
