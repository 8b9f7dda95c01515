import { UserError } from "../../base/errors.ts";
import { wrap } from "../../base/text/wrap.ts";
import { SERVICE } from "../../services/jobs/access.ts";
import type { Readiness } from "../../services/readiness/readiness.ts";
import type { Context } from "../../settings/context.ts";
import {
  type CredentialName,
  describeCredentials,
  isValidKey,
  saveCredential,
} from "../../settings/credentials.ts";
import { loadSettings, merge, providersInUse, updateSettings } from "../../settings/settings.ts";
import { PROVIDER } from "../../web/providers/mod.ts";
import { Prompts } from "../terminal/prompt.ts";
import { printable, type Terminal } from "../terminal/terminal.ts";
import { type Question, settingQuestions } from "./questions.ts";
import type { Words } from "./words.ts";

/** The conversation of `setup`. Each answer is saved at once, so that cancelling loses none. */
export class Wizard {
  readonly #ask: Prompts;

  constructor(readonly context: Context, readonly terminal: Terminal, readonly words: Words) {
    this.#ask = new Prompts(terminal, words);
  }

  async askSettings(): Promise<void> {
    this.#say(this.words.welcome);
    this.terminal.tell("");
    for (const question of settingQuestions(this.#ask, this.words)) await this.#save(question);
  }

  /** Asks for the key of each provider and service in use. */
  async askKeys(): Promise<void> {
    const settings = loadSettings(this.context);
    const service = settings.professional_research;
    const names = new Set(
      providersInUse(settings).map((provider) => PROVIDER[provider].credential),
    );
    if (service.enabled && service.provider) names.add(SERVICE[service.provider].credential);
    this.#say(`${this.words.keys} ${this.context.locations.credentials}`);
    for (const name of names) await this.#askKey(name);
  }

  wantsRetrievalTest(): Promise<boolean> {
    return this.#ask.confirm(this.words.testRetrieval, false);
  }

  /** Offers to replace each key that was refused, and says whether any was. */
  async mendRefusedKeys({ checks }: Readiness): Promise<boolean> {
    const refused = checks.filter(({ error_kind }) => error_kind === "authentication_required");
    let mended = false;
    for (const name of new Set(refused.map((check) => check.credential_env as CredentialName))) {
      if (!await this.#ask.confirm(`${name} ${this.words.retryKey}`, true)) continue;
      mended = await this.#askKey(name) || mended;
    }
    return mended;
  }

  async offerHostSteps({ host_integrations }: Readiness): Promise<void> {
    if (!await this.#ask.confirm(this.words.showHostSteps, false)) return;
    for (const step of host_integrations.flatMap(({ steps }) => steps)) {
      this.terminal.tell(`  ${step}`);
    }
  }

  /** Says whether a key was saved. */
  async #askKey(name: CredentialName): Promise<boolean> {
    const { configured, source } = describeCredentials(this.context)[name];
    if (source === "environment") {
      this.terminal.tell(`${name} ${this.words.keyInEnvironment}`);
      return false;
    }
    const label = configured ? `${name} (${this.words.keyIsSet}):` : `${name}:`;
    let key = await this.#ask.secret(label);
    while (key !== "" && !isValidKey(key)) {
      this.#ask.complain(this.words.badKey);
      key = await this.#ask.secret(label);
    }
    if (key === "") return false;
    await saveCredential(this.context, name, key);
    // Nothing showed while it was typed, so the user cannot tell that a paste arrived.
    this.terminal.tell(this.terminal.style.green(`  ${this.words.keySaved}`));
    return true;
  }

  /** Asks until the settings take the answer. */
  async #save(question: Question): Promise<void> {
    while (true) {
      const current = loadSettings(this.context);
      const changes = await question(current);
      // A default that is merely accepted stays out of the file, and so follows later releases.
      if (JSON.stringify(merge(current, changes)) === JSON.stringify(current)) return;
      try {
        await updateSettings(this.context, changes);
        return;
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        this.#ask.complain(error.message);
      }
    }
  }

  #say(text: string): void {
    const { dim, columns } = this.terminal.style;
    this.terminal.tell(`\n${dim(wrap(printable(text), columns))}`);
  }
}
