import { agentPlugin } from "./agent_plugin.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { dsh } from "./dsh.ts";
import type { Host, PackageFormat } from "./host.ts";
import { pi } from "./pi.ts";

/** Commands, packages, routing and readiness all learn of a host from this list. */
export const HOSTS: Host[] = [claude, codex, pi, dsh];

/** `agent-plugin` is a package format that many clients read, not a host of its own. */
export const FORMATS: PackageFormat[] = [...HOSTS, agentPlugin];

/** Every name by which a user or an agent may ask for one of these. */
export function namesOf(formats: PackageFormat[]): string[] {
  return [...formats.map(({ name }) => name), ...formats.flatMap(({ aliases = [] }) => aliases)];
}

export function named<Format extends PackageFormat>(all: Format[], name = ""): Format | undefined {
  return all.find((format) => namesOf([format]).includes(name));
}

/** The hosts that have scopes, or profiles, as words for a sentence. */
export function titlesWith(option: "scopes" | "defaultProfile"): string {
  return HOSTS.filter((host) => host[option]).map(({ title }) => title).join(" and ");
}
