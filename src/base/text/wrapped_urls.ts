// Redirectors, mail filters, archives and translators each wrap one URL in another, and encode it
// in their own way. A wrapper may be wrapped in turn.

/** Far more than real wrappers use. The limit keeps the work linear in the length of the text. */
const MOST_DECODINGS = 16;

const utf8 = new TextDecoder();

/** Each encoding: what it looks like, and how to undo it. */
const ENCODINGS: [RegExp, (encoded: string) => string][] = [
  [/(?:%[\da-f]{2})+/gi, (bytes) => utf8.decode(Uint8Array.fromHex(bytes.replaceAll("%", "")))],
  // JSON and HTML write a character as its number: \u002f, &#x2f; or &#47;.
  [/\\u[\da-f]{4}|&#x[\da-f]{1,4};/gi, (code) => String.fromCharCode(parseInt(digits(code), 16))],
  [/&#\d{1,5};/g, (code) => String.fromCharCode(Number(digits(code)))],
  // Proofpoint writes - for % and _ for /.
  [/https?-3A__[^&\s]*/g, (url) => url.replaceAll("-", "%").replaceAll("_", "/")],
  // Base64 that holds "http", which has one spelling for each place in a group of three bytes.
  [/(?:aHR0c|[\w+/-]{2}h0dH|[\w+/-]{3}odHRw)[\w+/-]*=*/g, fromBase64],
  // Google's translator and its AMP cache write a site's dots as hyphens, and its hyphens doubled.
  [
    /(?<![\w-])[\w-]+\.(?:translate\.goog|cdn\.ampproject\.org)/g,
    (host) => host.split(".")[0]!.replace(/--?/g, (hyphens) => hyphens === "-" ? "." : "-"),
  ],
];

/**
 * The text as it stands, and as it reads after each encoding is undone. Gives `undefined` for text
 * that is encoded too deeply to see what it holds.
 */
export function decodingsOf(text: string): string[] | undefined {
  const decodings = [text];
  while (decodings.length <= MOST_DECODINGS) {
    const encoding = ENCODINGS.find(([pattern]) => text.search(pattern) >= 0);
    if (!encoding) return decodings;
    decodings.push(text = text.replace(...encoding));
  }
}

function digits(code: string): string {
  return code.replace(/[^\da-f]/gi, "");
}

function fromBase64(encoded: string): string {
  const plain = encoded.replaceAll("-", "+").replaceAll("_", "/").replaceAll("=", "");
  // A single character left over is no byte, and would make the decoder throw.
  return utf8.decode(Uint8Array.fromBase64(plain.length % 4 === 1 ? plain.slice(0, -1) : plain));
}
