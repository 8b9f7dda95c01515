import type { PackageFiles } from "../package/files.ts";
import type { HostCli } from "./host_cli.ts";

export const SCOPES = ["user", "project", "local"] as const;
export type Scope = typeof SCOPES[number];

export interface PackageFormat {
  /** For a host, this is also the name of its CLI. */
  name: string;
  aliases?: string[];
  /** What only this format has. `entry` is the relative path of the program in `directory`. */
  files(entry: string, directory: string): PackageFiles;
}

/** Where in a host the package is registered. Empty for a host that has only one such place. */
export interface Target {
  scope?: Scope;
  /** The folder that a `project` or `local` scope belongs to. */
  project?: string;
  profile?: string;
}

/** What a host's own list says of our name. */
export interface Registration {
  /** The folder that the name points at, also while the plugin itself is not installed. */
  source?: string;
  installed: boolean;
  disabled?: boolean;
}

/** The arguments of one host command that registers something, and of the one that undoes it. */
export interface Step {
  add: string[];
  remove: string[];
}

export interface Check {
  name: string;
  passed: boolean;
  /** What is wrong, and how to mend it. */
  problem?: string;
}

/** An agent host. All that it says here is done through its own CLI; we edit none of its files. */
export interface Host extends PackageFormat {
  title: string;
  scopes?: Scope[];
  defaultProfile?: string;
  /** The names of its tools and commands for subagents and workflows. */
  collaboration: {
    subagentTools: string[];
    workflowTools: string[];
    workflowCommand?: string;
    deepResearchCommand?: string;
  };
  /** How a user adds a remote MCP server to it, and logs in. We never run these steps. */
  stepsToAddServer?(name: string, url: string): string[];
  inspect(cli: HostCli, target: Target): Promise<Registration>;
  steps(directory: string, target: Target): Step[];
  /** The commands that make it take up new files. None, if it loads them in place. */
  refresh?(target: Target): string[][];
  /** Its own checks of an installed package. None of them may call a model. */
  check(cli: HostCli, target: Target, directory: string, files: PackageFiles): Promise<Check[]>;
}

export function check(name: string, passed: boolean, problem: string): Check {
  return passed ? { name, passed } : { name, passed, problem };
}

export function addServerByHand(name: string, url: string): string {
  return `Add ${url} to the host as the remote MCP server ${name}, and log in there.`;
}
