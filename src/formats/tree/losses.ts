import { clip, oneLine, plural } from "../../base/text/strings.ts";

/** Each thing that some format cannot hold, with what a writer does about it. */
const LOSSES = {
  emptyFolder: "Empty folders were left out",
  twinFolder: "Folders of one name in one place became one folder",
  folderDetails: "Folders' own notes and tags were left out",
  folderDate: "Folders' own dates were left out",
  tagColour: "Tag colours were left out",
  commaInTag: "A comma inside a tag became a space",
  lineBreak: "A line break in a title or tag became a space",
  partOfSecond: "Dates were cut to whole seconds",
  timeOfDay: "Dates were cut to the day",
  dateOutOfRange: "Dates that would be read as another date were left out",
  unreadableUrl: "URLs that are not complete were written, but a sync will skip or complete them",
  notALink: "URLs other than http and https were written as text, not as links",
};

const EXAMPLE_CHARACTERS = 60;

/** Counts what a writer had to leave out or change. */
export class Losses {
  readonly #found = new Map<keyof typeof LOSSES, { count: number; first: string }>();

  add(kind: keyof typeof LOSSES, { title, url }: { title?: string; url?: string }): void {
    this.#found.getOrInsert(kind, { count: 0, first: title || url || "" }).count++;
  }

  /** One sentence for each kind of loss. */
  warnings(): string[] {
    return [...this.#found].map(([kind, { count, first }]) => {
      const example = JSON.stringify(clip(oneLine(first), EXAMPLE_CHARACTERS));
      return `${LOSSES[kind]}: ${plural(count, "item")}, ${count > 1 ? "such as " : ""}${example}.`;
    });
  }
}
