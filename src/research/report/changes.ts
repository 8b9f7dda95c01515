/** What an update's report says has changed since the earlier task. */
import type { Claim, Question } from "../task/model.ts";
import type { Outline } from "./outline.ts";

export interface ChangedItem {
  url: string;
  title: string;
  /** What became of the page in this task. */
  standing?: string;
  /** The live claims that quote the page. */
  quoting: string[];
  /** The claims whose quote it has lost. */
  broken: Claim[];
}

export interface ChangeNotes {
  overview: string;
  groups: { heading: string; items: ChangedItem[] }[];
  /** The questions whose answer is no longer the same. */
  revised: { question: Question; earlier: string }[];
}

/** Such as "Since the research of 2031-03-04: 5 added, 0 removed, 2 changed, 28 unchanged." */
export function changesLine({ data: { changes }, words }: Outline): string | undefined {
  if (!changes) return undefined;
  const { as_of, added, removed, changed, unchanged, not_read_again } = changes;
  const day = as_of.slice(0, 10);
  return words.since(day, added.length, removed.length, changed.length, unchanged) +
    (not_read_again > 0 ? words.notReadAgain(not_read_again) : "");
}

export function changeNotes(outline: Outline): ChangeNotes | undefined {
  const { words, data: { changes, questions } } = outline;
  if (!changes) return undefined;
  const pages = new Map(outline.pages.map((page) => [page.url, page]));
  const item = (url: string, broken: string[] = []): ChangedItem => {
    const page = pages.get(url);
    const live = (page ? outline.claimsQuoting(page) : [])
      .filter((id) => outline.claim(id).status === "active");
    return {
      url,
      title: page?.title ?? url,
      standing: page?.standing ? words.standing[page.standing] : undefined,
      quoting: live,
      broken: broken.map((id) => outline.claim(id)),
    };
  };
  // Screened pages are listed among the sources, and may be thousands.
  const isNews = (url: string): boolean => pages.get(url)?.standing !== "screened";
  const groups = [
    {
      heading: words.changedPages,
      items: changes.changed.filter(({ url }) => isNews(url))
        .map(({ url, broken_claim_ids }) => item(url, broken_claim_ids)),
    },
    { heading: words.addedPages, items: changes.added.filter(isNews).map((url) => item(url)) },
    { heading: words.removedPages, items: changes.removed.map((url) => item(url)) },
  ];
  const revised = changes.answers.flatMap(({ question_id, answer }) => {
    const question = questions.find(({ id }) => id === question_id)!;
    return question.answer === answer ? [] : { question, earlier: answer };
  });
  const overview = changesLine(outline) + words.answersRevised(revised.length);
  return { overview, groups, revised };
}
