/** Narrows a scope by the filters and exclusions that were typed into a query. */
import { anyOf, type Match } from "../../base/search/match.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { fold } from "../../base/text/fold.ts";
import { isHostOrSubdomain } from "../../base/url.ts";
import { hostOf } from "../sources/addresses.ts";
import { foldersNamed } from "./folders.ts";
import { type Condition, isSought } from "./query.ts";
import { IN_LIST, type Scope, type SqlCondition } from "./scope.ts";

/** `holding` finds the bookmarks that have a word or phrase, as it was typed. */
export function narrowed(
  index: Database,
  scope: Scope,
  conditions: Condition[],
  holding: (text: string) => Match,
): Scope {
  const toSql = ({ field, any_of }: Condition): SqlCondition => {
    switch (field) {
      case "text":
        return ["item.id IN (SELECT rowid FROM item_terms(?))", anyOf(any_of.map(holding))];
      case "site":
        return belowAddresses(index, any_of);
      case "tag":
        return tagged(index, any_of);
      case "folder":
        return [`item.parent ${IN_LIST}`, JSON.stringify(foldersNamed(index, scope.trees, any_of))];
    }
  };
  return scope.narrowedBy(
    conditions.filter((condition) => !isSought(condition)).map((condition) => {
      const [sql, parameter] = toSql(condition);
      return [condition.excluded ? `(${sql}) IS NOT TRUE` : sql, parameter];
    }),
  );
}

/** Whether any bookmark has a tag, whatever its case and accents. */
export function isTag(index: Database, name: string): boolean {
  const [sql, parameter] = tagged(index, [name]);
  return index.value(`SELECT 1 FROM items item WHERE ${sql} LIMIT 1`, parameter) === 1;
}

function tagged(index: Database, names: string[]): SqlCondition {
  index.define("fold", (text) => fold(`${text}`));
  return [
    `item.tags IS NOT NULL AND
     EXISTS (SELECT 1 FROM json_each(item.tags) tag WHERE fold(tag.value ->> 'text') ${IN_LIST})`,
    JSON.stringify(names.map(fold)),
  ];
}

/** Holds for a bookmark on a host or its subdomains, and below the path, if one follows the host. */
function belowAddresses(index: Database, typed: string[]): SqlCondition {
  index.define("is_below", (url, host, path) =>
    +(isHostOrSubdomain(hostOf(`${url}`), `${host}`) &&
      (path === "/" || pathOf(`${url}`).startsWith(`${path}`))));
  return [
    "EXISTS (SELECT 1 FROM json_each(?) WHERE is_below(item.url, value ->> 0, value ->> 1))",
    JSON.stringify(typed.map(addressIn)),
  ];
}

/** People also type a whole URL after `site:`, or `.edu` and `*.edu`. */
function addressIn(typed: string): [host: string, path: string] {
  const url = typed.includes("://") ? typed : `http://${typed.replace(/^\*?\./, "")}`;
  return [hostOf(url).replace(/^www\./, "") || typed, pathOf(url)];
}

/** It ends in a slash, so that `/rust` is not taken for the start of `/rust-lang`. */
function pathOf(url: string): string {
  return (URL.parse(url)?.pathname ?? "").toLowerCase().replace(/\/?$/, "/");
}
