import { UserError } from "../../../base/errors.ts";
import { WorkerClient, workerUrl } from "../../../base/threads.ts";
import type { SiteReply, SiteRequest } from "./messages.ts";

/** The only thread that can reach any site. It must be started before the network is given up. */
export class SiteWorker extends WorkerClient<SiteRequest, SiteReply> {
  constructor() {
    if (Deno.permissions.querySync({ name: "net" }).state !== "granted") {
      throw new UserError(
        "This process started without access to sites. Restart the server after turning direct " +
          "reading on. If an earlier release set it up, run `install` or `mcp-config` again.",
      );
    }
    super(workerUrl("sites"), { net: true });
  }
}
