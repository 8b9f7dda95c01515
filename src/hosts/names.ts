import { PROGRAM_NAME } from "../base/program.ts";

export const HOST_NAMES = ["claude", "codex", "pi", "dsh"] as const;
export type HostName = typeof HOST_NAMES[number];

/** `agent-plugin` is a package format that many clients read, not a host of its own. */
export const FORMAT_NAMES = [...HOST_NAMES, "agent-plugin"] as const;
export type FormatName = typeof FORMAT_NAMES[number];

export const CLIENT_NAMES = ["claude-desktop", "cursor", "vscode", "gemini"] as const;
export type ClientName = typeof CLIENT_NAMES[number];

export const SCOPES = ["user", "project", "local"] as const;
export type Scope = typeof SCOPES[number];

export type Action = "install" | "update" | "verify" | "uninstall";

/** Hosts put it before every tool's name, and a longer one would take some past 64 characters. */
export const SERVER_KEY = "bookmark";

/** Some clients take 40 tools at most, so the paid ones are listed only while they can be used. */
export const SERVE_ARGS = ["serve", "--only-enabled"];

/** The plugin, in the marketplace that holds only it. */
export const PLUGIN_ID = `${PROGRAM_NAME}@${PROGRAM_NAME}`;
