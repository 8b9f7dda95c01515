export type ContentKind = "html" | "text" | "pdf";

/** How many bytes {@link kindOf} looks at. */
export const OPENING_BYTES = 1024;

const UNINFORMATIVE = /^$|^(application|binary)\/(octet-stream|(x-|force-)?download|unknown)$/;

/** How to read some bytes, or `undefined` if they hold no text that we can get. */
export function kindOf(contentType: string, bytes: Uint8Array): ContentKind | undefined {
  const type = contentType.split(";")[0]!.trim().toLowerCase();
  const opening = new TextDecoder().decode(bytes.subarray(0, OPENING_BYTES)).trimStart();
  if (opening.startsWith("%PDF-")) return "pdf";
  if (/^(text\/html|application\/xhtml\+xml)$/.test(type)) return "html";
  if (/^text\/|^application\/(.+\+)?(json|xml)$/.test(type)) return "text";
  // A site that wants a login may send its form in place of a PDF, under the PDF's type.
  const isMarkup = /^<(!doctype html|!--|html|head|body|meta|title|\?xml[^]*<html)/i.test(opening);
  if (type === "application/pdf") return isMarkup ? "html" : "pdf";
  if (!UNINFORMATIVE.test(type) || /[^\P{Cc}\s]/u.test(opening)) return undefined;
  return isMarkup ? "html" : "text";
}
