// Files that hold URLs and are no bookmarks. Their fields give them away, and no value is quoted.
import { UserError } from "../../base/errors.ts";
import { isRecord } from "../../base/storage/json.ts";
import type { Field } from "../files/columns.ts";
import { fieldNamed, nameKey, stemKey } from "./field_names.ts";
import type { Table } from "./table.ts";
import { isEmpty } from "./values.ts";

/** Names of columns that show a table to be something else than bookmarks. */
interface Sign {
  holds: string;
  /** How the message names the column. */
  column: string;
  names: RegExp;
  /** Bookmarks may have such a column too. They are told apart by one of these. */
  unless?: (name: string) => boolean;
}

const PASSWORD_WORDS = `password passwort kennwort motdepasse contrasena wachtwoord losenord
  пароль 密码 密碼 パスワード 비밀번호`.split(/\s+/).join("|");
/** These are also parts of harmless words, so they count only as a whole name. */
const SHORT_PASSWORD_WORDS = "pwd|passwd|senha|haslo|heslo|sifre|loginfields";
const PASSWORD = new RegExp(`${PASSWORD_WORDS}|^(?:${SHORT_PASSWORD_WORDS})$`);
const ONLY_PASSWORD = new RegExp(`^(?:login)?(?:pass|${PASSWORD_WORDS}|${SHORT_PASSWORD_WORDS})$`);
const ACCOUNT =
  /^(?:(?:login)?(?:user|benutzer)(?:name)?|login(?:name)?|account|email|用户名|[账帐]号)$/;

const isOneOf = (...fields: Field[]) => (name: string): boolean =>
  fields.includes(fieldNamed(name)!);
const HISTORY = { holds: "browsing history", column: "visit" };
const PACKAGES = { holds: "a list of packages", column: "checksum or version" };

const IN_ANY_TABLE: Sign[] = [
  { holds: "saved logins", column: "password", names: PASSWORD },
  {
    ...HISTORY,
    names: /^(?:visit(?:count|time)|typedcount|lastvisittime|pagetransition|timeusec|navigatedto)/,
  },
  {
    ...HISTORY,
    names:
      /^(?:visits|visit(?:date|id)|visited(?:at|on|time)|lastvisit.*|(?:最后)?访问(?:时间|次数))$/,
    unless: isOneOf("tags", "folder"),
  },
];

/** Programs keep their own data as JSON and in databases, so there more names are suspect. */
const IN_PROGRAM_DATA: Sign[] = [
  {
    holds: "keys or logins",
    column: "secret",
    names: /^(?:pass|t?otp|auth|authorization|credentials?)$|secret$|token$|apikey$/,
  },
  { ...HISTORY, names: /^(?:transition(?:type)?|docshelluuid)$/ },
  { ...HISTORY, names: /^visited$/, unless: isOneOf("tags", "folder") },
  { ...PACKAGES, names: /^(?:integrity|checksum|shasum|sha(?:1|256|512)|resolved)$/ },
  // A package has a name. A reference in Zotero has a version too, and a title.
  { ...PACKAGES, names: /^(?:rev|revision|version)$/, unless: (name) => nameKey(name) === "title" },
  {
    holds: "settings or a log",
    column: "request or setting",
    names: /^(?:method|headers|statuscode|useragent|loglevel|request|command|env|enabled|timeout)$/,
  },
];

export function assertNotPrivate(
  { container, names }: Pick<Table, "container" | "names">,
  origin: string,
  isKnownService: boolean,
): void {
  const isProgramData = !isKnownService && container !== "csv" && container !== "xlsx";
  const keys = names.map(nameKey);
  const found = [...IN_ANY_TABLE, ...isProgramData ? IN_PROGRAM_DATA : []].find((sign) =>
    keys.some((key) => sign.names.test(key)) && !(sign.unless && names.some(sign.unless))
  );
  if (!found) {
    // "Pass" alone may be a mark or a mountain road, but not beside a user's name.
    if (headsLogins(names)) throw loginsRefusal(origin);
    return;
  }
  throw new UserError(
    `${origin} has a ${found.column} column, so it looks like ${found.holds} and was not read. ` +
      "If these are bookmarks, delete that column first.",
  );
}

const HISTORY_FILE =
  /(?:^(?:my)?|brows(?:er|ing)|chrome|firefox|edge|safari|watch|archived|analysis)[ _-]?history(?![a-z])/i;

/** Some histories have nothing but titles, URLs and times, and only the file's name tells. */
export function assertNotNamedHistory({ names }: Table, origin: string, fileName: string): void {
  if (!HISTORY_FILE.test(fileName) || names.some(isOneOf("tags", "folder", "note"))) return;
  throw new UserError(
    `${origin} is named like browsing history, and was not read. If it holds bookmarks, rename it.`,
  );
}

/** Whether the cells head a table of logins. One that compares password managers has no accounts. */
export function headsLogins(cells: string[]): boolean {
  const keys = cells.map(stemKey);
  return keys.some((key) => ONLY_PASSWORD.test(key)) && keys.some((key) => ACCOUNT.test(key));
}

/**
 * A password manager keeps a login's URLs in a list of their own, so the records show nothing. A key
 * that holds bookmarks is a folder's name, and may well be "Password tools".
 */
export function assertNoPasswordIn(document: unknown, { holders }: Table, origin: string): void {
  const names = new Set<string>();
  const pending = [document];
  for (const value of pending) {
    if (typeof value !== "object" || value === null) continue;
    for (const [key, inner] of Object.entries(value)) {
      if (typeof inner === "object") pending.push(inner);
      if (isRecord(value) && typeof inner !== "boolean" && !isEmpty(inner)) names.add(key);
      // A login may be a list of fields, each of which says what it is.
      if (/^(?:type|purpose)$/.test(key) && typeof inner === "string") names.add(inner);
    }
  }
  const suspects = names.difference(new Set(holders));
  if (suspects.values().some((name) => PASSWORD.test(nameKey(name)))) throw loginsRefusal(origin);
}

export function loginsRefusal(origin: string): UserError {
  return new UserError(
    `${origin} holds passwords, so it looks like saved logins and was not read.`,
  );
}
