export const BACKGROUND = "#f6f7f9";
export const INK = "#1f2937";
export const SOFT_INK = "#5b6472";

/** The first three fonts have the same letter widths, which `typeset.ts` measures by. */
export const FONTS = "Helvetica, Arial, Liberation Sans, PingFang SC, Microsoft YaHei, " +
  "Noto Sans CJK SC, sans-serif";

/** JSON Canvas numbers six colours, from red to purple, and leaves their shades to the viewer. */
const PRESETS = ["#dc2626", "#ea7a1e", "#d4a30a", "#16a34a", "#0e9cb5", "#8b5cf6"];
const NEUTRAL = "#8a919e";

export function colourOf({ color }: { color: string | null }): string {
  if (color !== null && /^#([0-9a-f]{3}){1,2}$/i.test(color)) return color;
  return PRESETS[Number(color) - 1] ?? NEUTRAL;
}
