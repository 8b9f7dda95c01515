import { dirname, join } from "node:path";
import manifest from "../../../deno.json" with { type: "json" };

/** How to start this program again. */
export interface Launch {
  kind: "executable" | "bundle" | "checkout";
  command: string;
  /** For a bundle or a checkout, the last of these is the script that Deno runs. */
  args: string[];
}

/** The one place that knows whether this process is the executable, the bundle or the source. */
export function currentLaunch(): Launch {
  const command = Deno.execPath();
  if (Deno.build.standalone) return { kind: "executable", command, args: [] };
  const script = process.getBuiltinModule("node:url").fileURLToPath(Deno.mainModule);
  if (!script.endsWith(".ts")) {
    return { kind: "bundle", command, args: ["run", ...bundleFlags(), script] };
  }
  const config = join(dirname(script), "deno.json");
  const args = ["run", "-q", "--no-prompt", "--no-remote", "-P", "--config", config, script];
  return { kind: "checkout", command, args };
}

/** Deno's flags for the bundle: the permissions of deno.json, and nothing from its surroundings. */
export function bundleFlags(): string[] {
  const permissions = Object.entries(manifest.permissions.default).flatMap(([name, grant]) => {
    const rules = grant === true || Array.isArray(grant) ? { allow: grant } : grant;
    return Object.entries(rules)
      .map(([verb, names]) => `--${verb}-${name}${names === true ? "" : `=${names.join(",")}`}`);
  });
  return [
    "-q",
    "--no-prompt",
    "--no-config",
    "--no-lock",
    "--no-remote",
    "--no-npm",
    ...manifest.unstable.map((feature) => `--unstable-${feature}`),
    ...permissions,
  ];
}

/** The variables that a host must pass on to the server. Manifests hold names, never values. */
export const OWN_VARIABLES: string[] = manifest.permissions.default.env.allow
  .filter((name) => /^(BOOKMARK_RESEARCH|XDG)_|_API_KEY$/.test(name));

/** The variables from which Deno itself learns of a proxy, and of the certificates to trust. */
export const NETWORK_VARIABLES: string[] = [
  ...["HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY"]
    .flatMap((name) => [name, name.toLowerCase()]),
  "DENO_CERT",
  "DENO_TLS_CA_STORE",
];
