const MEBIBYTE = 1024 * 1024;

/** What one page may cost, and how gently sites are asked. docs/direct-reading.md states them. */
export const LIMITS = {
  /** Bytes are counted after decompression. Longer text is cut, and a longer PDF is not read. */
  textBytes: 5 * MEBIBYTE,
  pdfBytes: 30 * MEBIBYTE,
  /** Enough of an error page to tell a challenge, and the least that RFC 9309 asks of robots.txt. */
  shortBytes: 512 * 1024,
  tags: 60_000,
  characters: 2_000_000,
  parseSeconds: 20,
  parserMegabytes: 320,
  /** The largest stream inside a PDF, unpacked. */
  pdfStreamBytes: 64 * MEBIBYTE,
  redirects: 10,
  requestsAtOnce: 16,
  hostGapSeconds: 1,
  /** A host that asks for a longer pause than this is left for another time. */
  waitSeconds: { single: 10, bulk: 60 },
};
