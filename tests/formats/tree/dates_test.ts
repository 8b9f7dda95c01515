import assert from "node:assert/strict";
import { csv } from "../fixtures.ts";
import { read, rowsOf } from "../support.ts";

async function datesOf(...written) {
  const tree = await read(
    csv([["url", "date"], ...written.map((date) => ["https://a.example/", date])]),
  );
  return { dates: rowsOf(tree).map(({ added }) => added), warnings: tree.warnings };
}

async function assertAllRead(spellings, moment) {
  for (const spelling of spellings) {
    assert.deepEqual(await datesOf(spelling), { dates: [moment], warnings: [] }, spelling);
  }
}

Deno.test("a timestamp's size gives its unit", () =>
  assertAllRead([
    ...["1600365988", "1600365988000", "1600365988000000", "1600365988000000000"],
    ...["13244839588000000", "1600365988.0", "1,600,365,988", "1 600 365 988", "1.600365988E+09"],
  ], "2020-09-17T18:06:28.000Z"));

Deno.test("a moment is read in any common spelling, as UTC unless it names a zone", () =>
  assertAllRead([
    ...["2020-09-17T18:06:28Z", "2020-09-17 18:06:28", "2020-09-17T20:06:28.000+02:00"],
    ...[
      "2020/9/17 18:06:28 UTC",
      "17.09.2020 18:06:28",
      "9/17/2020 6:06:28 PM",
      "20200917T180628Z",
    ],
    ...["17/09/20 18:06:28", "Thu, 17 Sep 2020 13:06:28 -0500", "September 17, 2020 6:06:28 p.m."],
    ...["2020年9月17日 18:06:28", "2020/9/17 下午6:06:28", "44091.75449074", "20200917180628"],
    ...["2020-09-17 11:06:28 PDT", "2020-09-17 20:06:28 GMT +2", "2020-09-17 13:06:28 −05:00"],
    ...["Thu Sep 17 20:06:28 CEST 2020", "Thu Sep 17 2020 20:06:28 GMT+0200 (Central Europe)"],
  ], "2020-09-17T18:06:28.000Z"));

Deno.test("a day is read in any common spelling", () =>
  assertAllRead(
    [
      "2020-09-07",
      "20200907",
      "7.9.2020",
      "7-Sep-20",
      "Sep 7th, 2020",
      "44081",
      "20年9月7日",
      "202009070000",
    ],
    "2020-09-07T00:00:00.000Z",
  ));

Deno.test("a month is known in several languages, and a weekday is not taken for one", () =>
  assertAllRead(
    ["mardi 6 octobre 2020", "mar., 6 de oct. de 2020", "6. Okt 20", "martedì 6 ottobre 2020"],
    "2020-10-06T00:00:00.000Z",
  ));

Deno.test("a word that only looks like a month gives no date", async () => {
  const { dates } = await datesOf(
    ...["3 days 12 hours ago", "1d 12h ago", "2 days ago, 12 Sep", "3 tries, 12 set aside"],
  );
  assert.deepEqual(dates, Array(4).fill(undefined));
  await assertAllRead(
    ["3 ago 2012", "3 de ago. de 2012", "3rd of August 2012", "2012-Aug-03", "03AUG2012"],
    "2012-08-03T00:00:00.000Z",
  );
});

Deno.test("the file's other dates decide whether the day or the month comes first", async () => {
  assert.equal((await datesOf("3/4/2024", "25/4/2024")).dates[0], "2024-04-03T00:00:00.000Z");
  assert.equal((await datesOf("3/4/2024", "4/25/2024")).dates[0], "2024-03-04T00:00:00.000Z");
});

Deno.test("a date that could be read both ways is left out, and the warning says why", async () => {
  const { dates, warnings } = await datesOf("5/5/2024", "3/4/2024");
  assert.deepEqual(dates, ["2024-05-05T00:00:00.000Z", undefined]);
  assert.match(
    warnings[0],
    /^1 bookmark .*"3\/4\/2024" \(line 3\) could have the day or the month/,
  );

  const mixed = await datesOf("25/4/2024", "4/25/2024", "3/4/2024");
  assert.deepEqual(mixed.dates, [
    "2024-04-25T00:00:00.000Z",
    "2024-04-25T00:00:00.000Z",
    undefined,
  ]);
});

Deno.test("no date is invented, and the bookmark is kept", async () => {
  assert.deepEqual(await datesOf("", "0"), { dates: [undefined, undefined], warnings: [] });
  const numbers = ["2020", "12", "17.09", "17092020", "1.6E+09", "9".repeat(30)];
  for (const written of [...numbers, "soon", "2023-02-30", "May 2020", "6 jui 2020"]) {
    const { dates, warnings } = await datesOf(written);
    assert.deepEqual(dates, [undefined], written);
    assert.match(warnings[0], /\(line 2\) is not a full date/);
  }
});
