import { dirname, join } from "node:path";
import { assertKnownFormat, UserError } from "../../base/errors.ts";
import { hashJson, sha256 } from "../../base/hash.ts";
import { say, tool } from "../../base/message.ts";
import { listDirectory, unlessMissing, writeAtomically } from "../../base/storage/files.ts";
import { formatJson, isRecord, readJsonFile, writeJsonFile } from "../../base/storage/json.ts";
import { isLocked, lock } from "../../base/storage/lock.ts";
import type { RunStatus } from "../../research/task/model.ts";
import type { Context } from "../../settings/context.ts";
import type { ServiceName } from "../../settings/schema.ts";
import { assertStorable } from "../../settings/storage_rule.ts";
import type { ErrorKind, Failure } from "../../web/transport/failure.ts";
import type { Report } from "./service.ts";

const FORMAT_VERSION = 1;

export interface ObservationError extends Omit<Failure, "error_kind"> {
  error_kind: ErrorKind | "run_unavailable" | "result_pending";
}

/** All that we know of one job at a service. */
export interface ServiceJob {
  external_id: string;
  operation_id: string;
  provider: ServiceName;
  research_id: string | null;
  question_id: string | null;
  /** The hash of the start call's arguments, or `null` for a job that was only attached. */
  arguments_sha256: string | null;
  provider_run_id: string | null;
  status: RunStatus;
  provider_status: string | null;
  failure_reason: string | null;
  observed_at: string | null;
  usage: unknown;
  observation_error: ObservationError | null;
  /** Names the report's files, so that a later report never replaces one that was imported. */
  report_sha256: string | null;
}

export function jobsDirectory(context: Context): string {
  return join(context.locations.data, "service-runs");
}

export function externalIdOf(researchId: string | undefined, operationId: string): string {
  return `er-${hashJson([researchId ?? null, operationId]).slice(0, 24)}`;
}

/** `service-runs/<external_id>/`: the request, each reply, the report and its citations. */
export class JobFolder {
  readonly directory: string;

  constructor(context: Context, readonly externalId: string) {
    this.directory = join(jobsDirectory(context), externalId);
  }

  /** This lock is held for every change, and so for as long as a request is under way. */
  lock(): Promise<Disposable> {
    assertStorable(this.directory, "The folder of service runs");
    return lock(this.#path("lock"));
  }

  get isBusy(): boolean {
    return isLocked(this.#path("lock"));
  }

  find(): ServiceJob | undefined {
    const path = this.#path("run.json");
    const saved = readJsonFile(path);
    if (saved === undefined) return undefined;
    if (!isRecord(saved) || saved.external_id !== this.externalId) {
      throw new UserError(`${path} is not the record of that run. Restore it from a backup.`);
    }
    assertKnownFormat(path, saved.format_version, FORMAT_VERSION);
    return saved as unknown as ServiceJob;
  }

  require(): ServiceJob {
    const job = this.find();
    if (job) return job;
    throw new UserError(
      `There is no run ${this.externalId}. The runs are in ${dirname(this.directory)}.`,
    );
  }

  save(job: ServiceJob): void {
    writeJsonFile(this.#path("run.json"), { format_version: FORMAT_VERSION, ...job });
  }

  saveRequest(request: object): void {
    writeJsonFile(this.#path("request.json"), request);
  }

  saveReply(reply: object): void {
    const number = listDirectory(this.#path("replies")).length + 1;
    writeJsonFile(this.#path("replies", `${String(number).padStart(4, "0")}.json`), reply);
  }

  /** Gives the hash by which the report is found again. */
  saveReport({ text, citations }: Report): string {
    const hash = sha256(text);
    writeAtomically(this.#citationsPath(hash), formatJson(citations));
    writeAtomically(this.reportPath(hash), text);
    return hash;
  }

  readReport(hash: string): Report {
    const bytes = unlessMissing(() => Deno.readFileSync(this.reportPath(hash)));
    const citations = readJsonFile(this.#citationsPath(hash));
    if (bytes && sha256(bytes) === hash && Array.isArray(citations)) {
      return { text: new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes), citations };
    }
    throw new UserError(
      say`${this.reportPath(hash)} or its citations were changed or removed. Call
        ${tool("research_service_result", { refresh: true })} to fetch them again.`,
    );
  }

  reportPath(hash: string): string {
    return this.#path(`report-${hash.slice(0, 12)}.md`);
  }

  #citationsPath(hash: string): string {
    return this.#path(`citations-${hash.slice(0, 12)}.json`);
  }

  #path(...parts: string[]): string {
    return join(this.directory, ...parts);
  }
}
