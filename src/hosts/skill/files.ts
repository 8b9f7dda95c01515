import skill from "../../../skills/bookmark-research/SKILL.md" with { type: "text" };
import { references as en } from "./en.ts";
import { references as zh } from "./zh.ts";

const FOLDER = "skills/bookmark-research";

/** The Skill as it lies in every package. A test holds this equal to the folder in the source. */
export function skillFiles(): Record<string, string> {
  const files: Record<string, string> = { [`${FOLDER}/SKILL.md`]: skill };
  for (const [language, references] of Object.entries({ en, zh })) {
    for (const [name, text] of Object.entries(references)) {
      files[`${FOLDER}/references/${language}/${name}`] = text;
    }
  }
  return files;
}
