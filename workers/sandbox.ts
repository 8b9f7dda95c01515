// Holds one parser. Only a Web Worker can be given permissions of its own, and only a Node worker
// can run out of memory without ending the process, so the second runs inside the first.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { answerRequests } from "../src/base/threads.ts";
import type { Document, Extraction } from "../src/web/direct/extract/page.ts";
import { LIMITS } from "../src/web/direct/limits.ts";

const parser = new Worker(new URL(import.meta.url.replace(/sandbox(?=\.\w+$)/, "parser")), {
  env: {},
  resourceLimits: { maxOldGenerationSizeMb: LIMITS.parserMegabytes },
});

// Reading was granted only to load the parser, which shares this worker's permissions.
const loaded = once(parser, "message").then(() => Deno.permissions.revokeSync({ name: "read" }));

answerRequests<Document, Extraction>(async (document) => {
  await loaded;
  // A Node worker walks through every member of a message, and so through each byte of an array.
  parser.postMessage({ ...document, bytes: new Uint8Array(document.bytes).buffer });
  const [extraction] = await once(parser, "message").catch(() => [{ problem: "too_complex" }]);
  return [extraction];
});
