import { type Fragment, html } from "../../../base/text/markup.ts";
import type { Outline } from "../outline.ts";
import { budgetRows, dataFiles, methodFacts, methodLists } from "../small_print.ts";
import { factList, fileLink, note, row, subsection } from "./parts.ts";

export function method(outline: Outline): Fragment {
  const { words } = outline;
  const header = words.budgetColumns.map((title) => html`<th scope="col">${title}</th>`);
  const rows = budgetRows(outline)
    .map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return [
    factList(methodFacts(outline)),
    html`<table class="budget"><tr>${header}</tr>${rows}</table>`,
    methodLists(outline).map(({ heading, notes }) =>
      subsection(heading, notes.map((at) => note(at)))
    ),
    subsection(words.dataFiles, [row(...dataFiles(outline).map(fileLink))]),
  ];
}
