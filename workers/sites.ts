// Makes the direct reader's requests. It has the whole network, and nothing else.
import { answerRequests } from "../src/base/threads.ts";
import type { SiteReply, SiteRequest } from "../src/web/direct/fetch/messages.ts";
import { requestSite } from "../src/web/direct/fetch/request.ts";

answerRequests<SiteRequest, SiteReply>(async (request, signal) => {
  const reply = await requestSite(request, signal);
  return [reply, "body" in reply ? [reply.body.buffer] : []];
});
