import type { Command } from "../command/command.ts";
import { type CommandGroup, commandsIn } from "../command/group.ts";

export const COMMAND_GROUPS: CommandGroup[] = [
  {
    title: "Add bookmarks",
    words: ["sync", "browsers", "status", "history", "watch", "rename", "remove"],
    load: () => import("./library/sources.ts"),
  },
  {
    title: "Find bookmarks",
    words: ["find", "open"],
    load: () => import("./library/find.ts"),
  },
  {
    title: "Find by meaning",
    words: ["embed", "similar"],
    load: () => import("./library/meaning.ts"),
  },
  {
    title: "List and count",
    words: ["recent", "search", "overview", "duplicates"],
    load: () => import("./library/search.ts"),
  },
  {
    title: "Take bookmarks out",
    words: ["export", "backup", "restore"],
    load: () => import("./library/export.ts"),
  },
  {
    title: "Look at a canvas",
    words: ["context", "map"],
    load: () => import("./library/canvas.ts"),
  },
  {
    title: "Read the web",
    words: ["providers", "search-web", "fetch-web", "merge-results"],
    load: () => import("./web.ts"),
  },
  {
    title: "Save your pages",
    words: ["save"],
    load: () => import("./save.ts"),
  },
  {
    title: "Look after links and pages",
    words: ["links", "forget"],
    load: () => import("./links.ts"),
  },
  {
    title: "Search saved pages",
    words: ["passages", "search-archive", "read-archive"],
    load: () => import("./pages.ts"),
  },
  {
    title: "Research",
    words: ["research"],
    load: () => import("./research.ts"),
  },
  {
    title: "Research routes and services",
    words: ["research"],
    load: () => import("./services.ts"),
  },
  {
    title: "Keep what was learned",
    words: ["wiki"],
    load: () => import("./wiki.ts"),
  },
  {
    title: "Compare research runs",
    words: ["evaluate"],
    load: () => import("./evaluation.ts"),
  },
  {
    title: "Connect an agent",
    words: ["install", "update", "verify", "uninstall", "mcp-config"],
    load: () => import("./hosts.ts"),
  },
  {
    title: "Call tools",
    words: ["serve", "call", "tools"],
    load: () => import("./tools.ts"),
  },
  {
    title: "Set up providers",
    words: ["setup", "readiness"],
    load: () => import("./setup.ts"),
  },
  {
    title: "Settings and health",
    words: ["config", "doctor"],
    load: () => import("./settings.ts"),
  },
  {
    title: "Fit into your shell",
    words: ["completion", "man"],
    load: async () => ({ commands: (await import("./shell.ts")).commandsAbout(COMMAND_GROUPS) }),
  },
];

/** The commands that start with `word`, or all of them. */
export function loadCommands(word?: string): Promise<Command[]> {
  return commandsIn(COMMAND_GROUPS, word);
}
