/** Parts of a text that a reader may copy, so that they must be neither broken nor reworded. */

const COMMAND = /`[^`\n]{1,200}`/;
const WEB_ADDRESS = /\b[a-z]{2,10}:\/\/[^\s，。、；（）]+/;
const PATH = /(?<![^\s"'(：])(?:~|\.\.?|[A-Za-z]:)?[\\/][^\s，。、；]+/;
/** A path goes on past spaces if a separator or an extension soon follows. */
const PAST_SPACES = /(?:(?: [^\s\\/`]+){1,4}?(?:[\\/]|\.\w)\S*)*/;

/** A pattern's source: a command in backticks, a URL or a path. */
export const VERBATIM =
  `${COMMAND.source}|${WEB_ADDRESS.source}|${PATH.source}${PAST_SPACES.source}`;

/** A passage of a page, as an error quotes it. */
export const PASSAGE = /<<<.*?>>>/s;
