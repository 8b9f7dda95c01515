import { getDocumentProxy } from "unpdf";
import { LIMITS } from "../limits.ts";
import { CMAPS } from "./cmaps.ts";
import { dayOf } from "./dates.ts";
import type { Page } from "./page.ts";

/** How pdf.js gets character maps. Without them a CJK file silently gives no text. */
class EmbeddedData {
  fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const map = CMAPS[filename.replace(/\.bcmap$/, "")];
    return map ? Promise.resolve(map.slice()) : Promise.reject(new Error(`No ${filename}`));
  }
}

export async function extractPdf(bytes: Uint8Array): Promise<Page> {
  using _limit = limitStreams();
  const stopAt = performance.now() + LIMITS.parseSeconds * 1000;
  const pdf = await getDocumentProxy(bytes, {
    BinaryDataFactory: EmbeddedData,
    useWorkerFetch: false,
    cMapPacked: true,
    useSystemFonts: true,
    useWasm: false,
    verbosity: 0,
  });
  try {
    const pages: string[] = [];
    let length = 0;
    while (pages.length < pdf.numPages && length <= LIMITS.characters) {
      if (performance.now() > stopAt) break;
      const page = await pdf.getPage(pages.length + 1);
      const { items } = await page.getTextContent();
      const text = items.map((item) => "str" in item ? item.str + (item.hasEOL ? "\n" : "") : "");
      pages.push(text.join("").trim());
      length += pages.at(-1)!.length;
      page.cleanup();
    }
    const info = (await pdf.getMetadata()).info as Record<string, string | undefined>;
    return {
      kind: "pdf",
      title: info.Title ?? "",
      author: info.Author,
      published: dayOf(info.CreationDate),
      text: pages.filter(Boolean).join("\n\n"),
      cut: pages.length < pdf.numPages,
    };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/**
 * Stops a decompression bomb inside a PDF. pdf.js has no limit of its own, and the worker's memory
 * limit does not count byte arrays. Without the runtime's decompressor pdf.js unpacks each stream
 * into one growing array, and that is refused past the limit.
 */
function limitStreams(): Disposable {
  const real = { Uint8Array, DecompressionStream };
  const limited = new Proxy(Uint8Array, {
    construct(target, args): object {
      if (typeof args[0] === "number" && args[0] > LIMITS.pdfStreamBytes) {
        throw new RangeError("A stream of the PDF is too large.");
      }
      return Reflect.construct(target, args);
    },
  });
  Object.assign(globalThis, { Uint8Array: limited, DecompressionStream: undefined });
  return { [Symbol.dispose]: () => void Object.assign(globalThis, real) };
}
