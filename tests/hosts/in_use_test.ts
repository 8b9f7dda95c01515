import assert from "node:assert/strict";
import { uninstall, update } from "../../src/hosts/install/actions.ts";
import { Installation } from "../../src/hosts/install/installation.ts";
import { codex } from "../../src/hosts/known/codex.ts";
import { hashesUnder } from "../support/files.ts";
import { Sandbox } from "../support/sandbox.ts";

for (const action of [update, uninstall]) {
  Deno.test(`${action.name} of a running package on Windows says to close the host, and changes nothing`, async () => {
    await using box = new Sandbox();
    const installation = new Installation(box.data, "codex", "windows");
    box.write("data/installations/codex/bin/bookmark-research.exe", "running");
    installation.remember({});
    const before = hashesUnder(box.data);

    // Linux cannot be made to refuse as Windows does, so the refusal is put in.
    using cleanups = new DisposableStack();
    cleanups.adopt(Deno.renameSync, (original) => Deno.renameSync = original);
    Deno.renameSync = () => {
      throw new Deno.errors.PermissionDenied("Access is denied. (os error 5)");
    };
    const cli = { json: () => assert.fail("The host was asked to do something") };
    await assert.rejects(
      action({ host: codex, target: {}, cli, installation, dryRun: false }),
      /is in use, so nothing was changed\. Close the host/,
    );
    assert.deepEqual(hashesUnder(box.data), before);
  });
}
