import assert from "node:assert/strict";
import { readPage } from "../../../src/web/direct/mod.ts";
import { isPrivateAddress } from "../../../src/web/direct/fetch/addresses.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { article, redirect } from "../../support/sites.ts";
import { reading, verdict } from "./support.ts";

const PAGE = article("Payroll");

Deno.test("nothing is read while direct reading is off", async () => {
  await using it = reading({ direct: { enabled: false } });
  const url = it.sites.add({ "/": PAGE });
  await assert.rejects(async () => await readPage(it.context, { url }), /direct\.enabled=true/);
  await assert.rejects(it.readAll([url]), /Direct reading is off/);
  assert.deepEqual(it.sites.visits, []);
});

Deno.test("a private address is refused however it is written", async () => {
  await using it = reading({ direct: { allow_hosts: [] } });
  const { port } = new URL(it.sites.add({ "/": PAGE }, { hostname: "127.0.0.1" }));
  for (const host of ["127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]", "localhost"]) {
    const outcome = await readPage(it.context, { url: `http://${host}:${port}/` });
    assert.deepEqual(
      [verdict(outcome), outcome.private_host, outcome.ask_provider],
      ["skipped private_address", true, false],
      host,
    );
  }
  assert.deepEqual(it.sites.visits, []);
});

Deno.test("a redirect does not lead past the listed hosts", async () => {
  await using it = reading({ direct: { allow_hosts: ["127.0.9.0/24"] } });
  const { port } = new URL(it.sites.add({ "*": PAGE }, { hostname: "127.0.0.1" }));
  const urls = ["127.0.0.1", "localhost"].map((host, at) =>
    it.sites.add({ "*": redirect(302, `http://${host}:${port}/`) }, {
      hostname: `127.0.9.${at + 1}`,
    })
  );
  const outcomes = await it.readAll(urls);
  assert.deepEqual(outcomes.map(verdict), ["skipped private_address", "skipped private_address"]);
  assert.deepEqual(
    new Set(it.sites.visits.map(({ host }) => host)),
    new Set(["127.0.9.1", "127.0.9.2"]),
  );
});

Deno.test("a listed host is read, and is never left to a provider", async () => {
  await using it = reading({ direct: { allow_hosts: ["LocalHost"] } });
  const refuse = () => new Response("", { status: 403 });
  const site = it.sites.add({ "/": refuse }, { hostname: "127.0.0.1" });
  const outcome = await readPage(it.context, { url: site.replace("127.0.0.1", "localhost") });
  assert.deepEqual(
    [verdict(outcome), outcome.private_host, outcome.ask_provider, outcome.online],
    ["blocked refused", true, false, false],
  );
  assert.equal(verdict(await readPage(it.context, { url: site })), "skipped private_address");
});

Deno.test("which addresses are private", () => {
  const addresses = {
    private: "0.0.0.0 10.1.2.3 100.64.0.1 169.254.1.1 172.31.0.1 192.168.0.1 255.255.255.255 " +
      ":: ::1 fd00::1 fe80::1 ff02::1 ::ffff:a00:1 64:ff9b::a00:1 2002:a00:1::",
    public: "203.0.113.1 172.32.0.1 100.128.0.1 2001:db8::1 64:ff9b::cb00:7101 198.18.0.1",
  };
  const isPrivate = (address) => isPrivateAddress(address, "dns");
  assert.deepEqual(addresses.private.split(" ").filter((one) => !isPrivate(one)), []);
  assert.deepEqual(addresses.public.split(" ").filter(isPrivate), []);
  assert(isPrivateAddress("198.18.0.1", "url"));
});

Deno.test("a person can widen direct reading, and an agent can only turn it off", async () => {
  await using box = new Sandbox();
  const server = await box.mcp();
  for (const direct of [{ enabled: true }, { wayback: true }, { allow_hosts: ["10.0.0.0/8"] }]) {
    assert.match(
      await server.error("update_settings", { changes: { direct } }),
      /config set .?direct/,
    );
  }
  const listed = ["wiki.lan", "10.0.0.0/8", "192.168.1.5", "fd00::/8", "::1"];
  await box.json(["config", "set", "direct.enabled=true", `direct.allow_hosts=${listed}`]);
  assert.match(
    await server.error("update_settings", {
      changes: { direct: { allow_hosts: listed.slice(1) } },
    }),
    /may not change direct.allow_hosts/,
  );
  const direct = { enabled: false, allow_hosts: listed, wayback: false };
  const { settings } = await server.call("update_settings", { changes: { direct } });
  assert.deepEqual(settings.direct, direct);
  assert.match(
    await box.error(["config", "set", "direct.allow_hosts=10.0.0.0/33"]),
    /a range such as/,
  );
});
