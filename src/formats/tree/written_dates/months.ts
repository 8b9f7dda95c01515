/** In English, German, French, Spanish, Italian, Portuguese and Dutch, without accents. */
const MONTH_NAMES = [
  "january januar janvier enero gennaio janeiro januari",
  "february februar fevrier febrero febbraio fevereiro februari",
  "march marz mrz mars marzo marco maart mrt",
  "april avril abril aprile",
  "may mai mayo maggio maio mei",
  "june juni juin junio giugno junho",
  "july juli juillet julio luglio julho",
  "august aout agosto augustus",
  "september septembre septiembre settembre setembro",
  "october oktober octobre octubre ottobre outubro",
  "november novembre noviembre novembro",
  "december dezember decembre diciembre dicembre dezembro",
].map((names) => names.split(" "));

const BEFORE = /(?:([a-z]{3,})\W*(?:the )?)?/;
const NUMBER = /\d+(?:(?:st|nd|rd|th|er|ste|de|e|o)\b)?/;
const AFTER = /\W*(?:(?:of|de|di) )?([a-z]{3,})?/;
/** A month stands beside the first number, unlike the "ago" of "3 days 12 hours ago". */
const NEIGHBOURS = new RegExp(BEFORE.source + NUMBER.source + AFTER.source);

/** The month, from 1, that a folded date names in full or by three letters or more. */
export function monthIn(date: string): number | undefined {
  const [, ...neighbours] = NEIGHBOURS.exec(date) ?? [];
  // The last one, since a weekday comes first and "mar." is also Tuesday.
  return neighbours.filter(Boolean).map(monthOf).findLast(Boolean);
}

function monthOf(word: string): number | undefined {
  const months = MONTH_NAMES
    .flatMap((names, at) => names.some((name) => name.startsWith(word)) ? at + 1 : []);
  return months.length === 1 ? months[0] : undefined;
}
