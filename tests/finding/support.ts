import { reading } from "../web/direct/support.ts";

const ADDED = Date.parse("2020-03-01") / 1000;

/** Loopback sites that may be read directly, and a way to bookmark their pages. */
export function library(settings, env) {
  const lab = reading(settings, env);
  return {
    ...lab,
    /** Makes the source `marks` of URLs, or of `{ url, folder }`. */
    bookmark(pages) {
      const marks = pages.map((page) => ({ folder: "All", ...page.url ? page : { url: page } }));
      const anchor = ({ url }) => `<DT><A HREF="${url}" ADD_DATE="${ADDED}">Mark</A>\n`;
      const entries = [...Map.groupBy(marks, ({ folder }) => folder)]
        .map(([folder, own]) => `<DT><H3>${folder}</H3><DL>${own.map(anchor).join("")}</DL>`);
      const file = `<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL>${entries.join("\n")}</DL>`;
      return lab.box.json(["sync", lab.box.write("marks.html", file), "--source-id", "marks"]);
    },
  };
}

/** The counts that are not zero, of those named. */
export function counts(report) {
  const names = "already_saved saved unchanged no_text skipped not_for_providers remaining";
  return Object.fromEntries(
    names.split(" ").filter((name) => report[name]).map((name) => [name, report[name]]),
  );
}
