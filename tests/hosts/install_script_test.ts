import assert from "node:assert/strict";
import { join } from "node:path";
import { sha256 } from "../../src/base/hash.ts";
import { listDirectory } from "../../src/base/storage/files.ts";
import { execute, succeed } from "../support/commands.ts";
import { CHECKOUT } from "../support/program.ts";
import { Sandbox } from "../support/sandbox.ts";

const ASSET = `bookmark-research-${Deno.build.target}`;
const PROGRAM = "#!/bin/sh\necho bookmark-research 9.9.9\n";
const FOLDER = "it's my 程序";

const release = (program = PROGRAM) => ({
  [ASSET]: program,
  SHA256SUMS: `${sha256("other")}  ${ASSET}.exe\n${sha256(program)}  ${ASSET}\n`,
});

/** Runs install.sh against a loopback server that holds `files`. */
async function install(box, files, env = {}) {
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const body = files[new URL(url).pathname.replace("/v1/", "")];
    return new Response(body, { status: body === undefined ? 404 : 200 });
  });
  return await execute(["sh", join(CHECKOUT, "install.sh")], {
    clearEnv: true,
    env: {
      PATH: Deno.env.get("PATH"),
      BOOKMARK_RESEARCH_RELEASE_URL: `http://127.0.0.1:${server.addr.port}/v1/`,
      BOOKMARK_RESEARCH_INSTALL_DIR: box.path(FOLDER),
      ...env,
    },
  });
}

Deno.test("install.sh installs the executable whose checksum matches", async () => {
  await using box = new Sandbox();
  const { code, stdout } = await install(box, release());
  assert.equal(code, 0);
  assert.match(stdout, /Installed bookmark-research 9\.9\.9 .*\n.*not on your PATH/);
  assert.match(await succeed([box.path(FOLDER, "bookmark-research")]), /9\.9\.9/);
  assert.match(await succeed([box.path(FOLDER, "bmr")]), /9\.9\.9/);
  assert.equal(listDirectory(box.path(FOLDER)).length, 2);
});

Deno.test("install.sh puts the man page beside bin, and leaves another program named bmr", async () => {
  await using box = new Sandbox();
  const other = box.write("local/bin/bmr", "another program");
  const env = { BOOKMARK_RESEARCH_INSTALL_DIR: box.path("local/bin") };
  const { code, stdout } = await install(box, release(), env);
  assert.equal(code, 0);
  assert.match(stdout, /bmr is another program/);
  assert.equal(Deno.readTextFileSync(other), "another program");
  const page = box.path("local/share/man/man1/bookmark-research.1");
  assert.match(Deno.readTextFileSync(page), /9\.9\.9/);
});

Deno.test("install.sh keeps the installed program when anything is wrong", async () => {
  await using box = new Sandbox();
  const installed = box.write(`${FOLDER}/bookmark-research`, "the earlier release");
  const faults = [
    [{ ...release(), [ASSET]: `${PROGRAM}# altered` }, /does not match its checksum/],
    [{ ...release(), SHA256SUMS: `${sha256(PROGRAM)}  another\n` }, /does not list/],
    [{ [ASSET]: PROGRAM }, /could not download .*SHA256SUMS/],
    [{ SHA256SUMS: release().SHA256SUMS }, /could not download .*bookmark-research-/],
    [release("#!/bin/sh\nexit 1\n"), /does not run on this system/],
    [release(), /set BOOKMARK_RESEARCH_RELEASE_URL/, { BOOKMARK_RESEARCH_RELEASE_URL: "" }],
  ];
  for (const [files, message, env] of faults) {
    const { code, stderr } = await install(box, files, env);
    assert.equal(code, 1);
    assert.match(stderr, message);
    assert.equal(Deno.readTextFileSync(installed), "the earlier release");
    assert.equal(listDirectory(box.path(FOLDER)).length, 1);
  }
});
