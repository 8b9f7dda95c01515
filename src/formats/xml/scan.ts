import { Parser } from "htmlparser2";
import { UserError } from "../../base/errors.ts";
import { MAX_FOLDER_DEPTH } from "../files/limits.ts";

export type Attributes = Record<string, string | undefined>;

export interface XmlListener {
  /** Names come without their namespace's prefix. */
  open?(name: string, attributes: Attributes): void;
  /** `text` is what stands directly inside the element. */
  close?(name: string, text: string, attributes: Attributes, parent?: string): void;
}

/** Above the limit on folders, so that a file with too many levels gets that clearer error. */
const MAX_NESTING = MAX_FOLDER_DEPTH * 2;

/** Reports each element in order and builds no tree. It expands no entity that the file declares. */
export function scanXml(xml: string, origin: string, listener: XmlListener): void {
  const open: { name: string; text: string; attributes: Attributes }[] = [];
  new Parser({
    onopentag(written, attributes) {
      const name = written.slice(written.indexOf(":") + 1);
      if (open.push({ name, text: "", attributes }) > MAX_NESTING) {
        throw new UserError(`${origin} is nested over ${MAX_NESTING} deep. Flatten it first.`);
      }
      listener.open?.(name, attributes);
    },
    ontext(text) {
      if (open.length > 0) open.at(-1)!.text += text;
    },
    onclosetag() {
      const element = open.pop();
      if (!element) return;
      listener.close?.(element.name, element.text, element.attributes, open.at(-1)?.name);
    },
  }, { xmlMode: true }).end(xml);
}
