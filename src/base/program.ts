import manifest from "../../deno.json" with { type: "json" };

export const PROGRAM_NAME = "bookmark-research";
export const PROGRAM_VERSION: string = manifest.version;

/** The second name under which the program is installed. */
export const SHORT_NAME = "bmr";
