/** Whether a real title with a hyphen in it is found as well when the hyphen is left out. */
import type { Context } from "../../src/settings/context.ts";
import { Random } from "../../tests/support/random.ts";
import type { Figure } from "../measure.ts";
import { firstFound, type Page } from "./collections.ts";

const TITLES = 200;
const HYPHENATED = /(?<![\w-])[a-z]+(?:-[a-z]+)+(?![\w-])/i;

/** Each query is the hyphenated word and one other word of the title, drawn by chance. */
export async function hyphenFigure(context: Context, links: Page[], seed: number): Promise<Figure> {
  const random = new Random(seed);
  const questions = links.flatMap(({ title, url }) => {
    const word = HYPHENATED.exec(title)?.[0];
    const others = title.replace(HYPHENATED, "").match(/[a-z]{4,}/gi);
    return word && others ? { url, word, other: random.pick(others), place: random.next() } : [];
  }).sort((a, b) => a.place - b.place).slice(0, TITLES);

  const percentFirst = async (hyphen: string): Promise<number> => {
    let first = 0;
    for (const { url, word, other } of questions) {
      const query = `${word.replaceAll("-", hyphen)} ${other}`.toLowerCase();
      if (await firstFound(context, query) === url) first++;
    }
    return 100 * first / questions.length;
  };
  const hyphenated = await percentFirst("-"), joined = await percentFirst("");
  return {
    name: `${questions.length} real hyphenated titles: top-1 lost by typing them joined`,
    value: hyphenated - joined,
    unit: " points",
    atMost: 5,
    detail: `${hyphenated}% with the hyphen, ${joined}% joined`,
  };
}
