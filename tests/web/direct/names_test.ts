import assert from "node:assert/strict";
import { join } from "node:path";
import { execute } from "../../support/commands.ts";
import { CHECKOUT } from "../../support/program.ts";
import { Sandbox } from "../../support/sandbox.ts";

const HOSTS = `
203.0.113.1 public.example diary.example
203.0.113.2 secure.example
203.0.113.3 printer.lan
198.18.0.1 tunnelled.example
127.0.0.1 inner.example wiki.lan proxy.example
203.0.113.1 both.example
127.0.0.1 both.example
`;

const CERTIFICATES = `
  key="-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
  openssl req $key -keyout root.key -out root.pem -subj /CN=root
  openssl req $key -keyout site.key -out site.pem -subj /CN=site -CA root.pem -CAkey root.key \\
    -addext basicConstraints=CA:false -addext subjectAltName=DNS:secure.example,DNS:far.example`;

// A network of its own, with no way out, where names and public-looking addresses are ours.
const ISOLATE = `
  ip link set lo up
  ip address add 203.0.113.0/24 dev lo
  ip address add 198.18.0.1/32 dev lo
  mount --bind hosts /etc/hosts
  mount --bind nsswitch.conf /etc/nsswitch.conf`;

const UNSHARE = ["unshare", "--map-root-user", "--net", "--mount", "sh", "-ec"];

const possible = await execute([...UNSHARE, "ip link set lo up; openssl version"])
  .then(({ code }) => code === 0, () => false);

Deno.test({
  name: "names, TLS, proxies and the archive, in a private network (needs unshare, ip and openssl)",
  ignore: !possible,
  async fn() {
    await using box = new Sandbox();
    box.write("hosts", HOSTS);
    box.write("nsswitch.conf", "hosts: files\n");
    const scenarios = join(import.meta.dirname, "name_scenarios.ts");
    const config = ["--config", join(CHECKOUT, "deno.json")];
    const test = [Deno.execPath(), "test", "--no-check", "--allow-all", ...config, scenarios];
    const script = `${CERTIFICATES}\n${ISOLATE}\nexec "$@"`;
    const { code, stdout, stderr } = await execute([...UNSHARE, script, "sh", ...test], {
      cwd: box.root,
      env: { DENO_CERT: box.path("root.pem") },
    });
    assert.equal(code, 0, stdout + stderr);
  },
});
