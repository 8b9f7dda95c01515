export { formTest, rootOf } from "../../base/search/word_forms.ts";

// Matching these inside other words finds nothing that anyone meant.
const FUNCTION_WORD =
  /^(an|and|are|as|at|be|by|for|from|how|in|is|it|not|of|on|or|the|to|with|you)$/;

/** Where in a longer word this one counts as a match. */
export function reachOf(word: string): "nowhere" | "start" | "anywhere" {
  if (/^.[+#]*$/u.test(word) && !word.endsWith("++") || FUNCTION_WORD.test(word)) return "nowhere";
  return [...word].length === 2 ? "start" : "anywhere";
}
