/** The lines in which a task keeps what went wrong, for an agent. Reports read them back. */

export interface LineForm {
  write(...values: (string | number | undefined)[]): string;
  /** The values in a line, if it has this form. */
  read(line: string): string[] | undefined;
}

const WORD = /\w+/, ID = /\S+/, TEXT = /.*/;

export const BROKE_OFF = form`It broke off: ${TEXT}`;
export const PROVIDER_FAILED = form`${WORD}: ${WORD}`;
export const PROVIDER_RESTS = form`${WORD}: ${WORD} for another ${WORD} s.`;
/** A provider, and the sentence that says why it cannot be asked. */
export const PROVIDER_UNFIT = form`${WORD}: ${TEXT}`;
export const QUERY_FAILED = form`${WORD}, "${TEXT}": ${WORD}`;
export const QUERY_WITHHELD = form`A query for ${ID}: withheld`;
export const PAGE_FAILED = form`${TEXT}: ${WORD}`;

function form(words: TemplateStringsArray, ...slots: RegExp[]): LineForm {
  const groups = slots.map(({ source }) => `(${source})`);
  const pattern = new RegExp(`^${String.raw({ raw: words.map(RegExp.escape) }, ...groups)}$`, "s");
  return {
    write: (...values) => String.raw({ raw: words }, ...values),
    read: (line) => pattern.exec(line)?.slice(1),
  };
}
