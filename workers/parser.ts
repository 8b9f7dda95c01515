// Turns the bytes of pages into text, one at a time. The heavy libraries are loaded only here.
import { parentPort } from "node:worker_threads";
import { extract } from "../src/web/direct/extract/extract.ts";

// The libraries complain of pages' faults, and standard output may be carrying a protocol.
for (const method of ["debug", "log", "info", "warn", "error"] as const) console[method] = () => {};

// pdf.js leaves promises behind when it gives up on a damaged file.
addEventListener("unhandledrejection", (event) => event.preventDefault());

parentPort!.on("message", async ({ bytes, ...document }) => {
  parentPort!.postMessage(await extract({ ...document, bytes: new Uint8Array(bytes) }));
});
parentPort!.postMessage("loaded");
