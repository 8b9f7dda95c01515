import { PROGRAM_NAME, PROGRAM_VERSION } from "../../base/program.ts";

/** What every manifest says of the package. */
export const ABOUT = {
  name: PROGRAM_NAME,
  version: PROGRAM_VERSION,
  description: "Search your bookmarks offline and research them, with every quote checked.",
};

/**
 * Hosts put this before every tool's name. With a longer key, some names would pass the limit of 64
 * characters.
 */
export const SERVER_KEY = "bookmark";

/** Some clients take 40 tools at most, so the paid ones are listed only while they can be used. */
export const SERVE_ARGS = ["serve", "--only-enabled"];

/** The plugin, in the marketplace that holds only it. */
export const PLUGIN_ID = `${PROGRAM_NAME}@${PROGRAM_NAME}`;
