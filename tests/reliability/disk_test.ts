import assert from "node:assert/strict";
import { join } from "node:path";

const inOwnMounts = (...words) =>
  new Deno.Command("unshare", {
    args: ["--map-root-user", "--mount", ...words],
    env: { NO_COLOR: "1" },
  }).output();
const canMount = await Promise.try(inOwnMounts, "mount", "-t", "tmpfs", "disk", "/tmp").then(
  ({ success }) => success,
  () => false,
);

// The scenarios mount a small disk of their own, which only a private namespace allows.
for (
  const scenario of [
    "a full disk",
    "a disk that fills during save",
    "a read-only data folder",
    "an older index on a read-only disk",
  ]
) {
  Deno.test({
    name: `${scenario} loses nothing${canMount ? "" : " (needs Linux user namespaces)"}`,
    ignore: !canMount,
    async fn() {
      const file = join(import.meta.dirname, "disk_scenarios.ts");
      const { stdout } = await inOwnMounts(
        Deno.execPath(),
        "test",
        "--no-check",
        "--allow-all",
        "--filter",
        scenario,
        file,
      );
      const report = new TextDecoder().decode(stdout);
      assert(report.includes("1 passed | 0 failed"), report);
    },
  });
}
