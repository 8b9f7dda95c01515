import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

export type Json = Record<string, unknown>;

export interface Received {
  kind: "initialize" | "initialized" | "list" | "search" | "read" | "other";
  method: string;
  path: string;
  headers: Record<string, string | undefined>;
  body: Json;
  /** What a search or read asked for. */
  arguments: Json;
}

/** A reply. A body that is no string is sent as JSON. */
export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
  /** Leave the connection open after the body, as an event stream may. */
  lingers?: boolean;
}

/** Trouble below HTTP, or with no regard for the service's format. */
export type Mishap = "hang" | "drip" | "cut" | "cut_body" | "redirect" | "huge" | "garbage";

/** A refusal that each service words in its own way. */
export type Refusal = "rate_limit" | "quota" | "bad_key";

export type Fault = Mishap | Refusal | Answer | ((request: Received) => Answer);

export interface FaultOptions {
  times?: number;
  /** `call` hits searches and reads, `any` the handshake too. */
  on?: "call" | "any" | Received["kind"];
}

/** A real HTTP server on loopback that records what it gets, and fails when told to. */
export abstract class StandIn implements AsyncDisposable {
  readonly requests: Received[] = [];
  /** How long each search and read takes. */
  delayMs = 0;
  /** If set, any other key is refused. */
  validKey?: string;
  /** A search or read that names one of these never gets an answer. */
  hangsOn: string[] = [];
  /** The most searches and reads that were ever open together. */
  mostAtOnce = 0;
  origin = "";
  #open = 0;
  #faults: { fault: Fault; times: number; on: FaultOptions["on"] }[] = [];
  #gate: Promise<void> = Promise.resolve();
  readonly #server = createServer((request, response) => void this.#serve(request, response));

  /** Says what kind of request this is, and finds its arguments. */
  protected abstract recognise(request: Received): Partial<Received>;
  protected abstract answer(request: Received): Answer;
  protected abstract refuse(refusal: Refusal, request: Received): Answer;

  get calls(): Received[] {
    return this.requests.filter(isCall);
  }

  async start(): Promise<this> {
    await new Promise<void>((listening) => this.#server.listen(0, "127.0.0.1", listening));
    this.origin = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  fail(fault: Fault, { times = Infinity, on = "call" }: FaultOptions = {}): void {
    this.#faults.push({ fault, times, on });
  }

  recover(): void {
    this.#faults = [];
  }

  /** Makes searches and reads wait until the result is called. */
  hold(): () => void {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#gate = promise;
    return resolve;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const closed = new Promise((done) => this.#server.close(done));
    this.#server.closeAllConnections();
    await closed;
  }

  /** The key in a request, in either of the usual headers. */
  protected keyOf({ headers }: Received): string | undefined {
    return headers["x-api-key"] ?? headers.authorization?.replace(/^Bearer /, "");
  }

  protected hasWrongKey(request: Received): boolean {
    const key = this.keyOf(request);
    return key !== undefined && this.validKey !== undefined && key !== this.validKey;
  }

  async #serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const request = await receive(incoming);
    if (!request) return;
    Object.assign(request, this.recognise(request));
    this.requests.push(request);
    const fault = this.#takeFault(request);
    const asked = Object.values(request.arguments).flat();
    if (this.hangsOn.some((word) => asked.includes(word))) return;
    if (isCall(request)) await this.#work();
    if (fault === undefined) send(response, this.answer(request));
    else if (typeof fault === "function") send(response, fault(request));
    else if (typeof fault === "object") send(response, fault);
    else if (fault in MISHAPS) MISHAPS[fault as Mishap](response, this.origin);
    else send(response, this.refuse(fault as Refusal, request));
  }

  async #work(): Promise<void> {
    this.mostAtOnce = Math.max(this.mostAtOnce, ++this.#open);
    await this.#gate;
    if (this.delayMs > 0) await new Promise((resume) => setTimeout(resume, this.delayMs));
    this.#open--;
  }

  #takeFault(request: Received): Fault | undefined {
    const planned = this.#faults.find(({ times, on }) =>
      times > 0 && (on === "any" || on === request.kind || (on === "call" && isCall(request)))
    );
    if (planned) planned.times--;
    return planned?.fault;
  }
}

function isCall({ kind }: Received): boolean {
  return kind === "search" || kind === "read";
}

async function receive(incoming: IncomingMessage): Promise<Received | undefined> {
  // A client that is killed in mid-request has sent nothing.
  const chunks = await Array.fromAsync(incoming.setEncoding("utf8")).catch(() => undefined);
  return chunks && {
    kind: "other",
    method: incoming.method!,
    path: incoming.url!,
    headers: { ...incoming.headers } as Received["headers"],
    body: JSON.parse(chunks.join("") || "{}"),
    arguments: {},
  };
}

const JSON_TYPE = { "content-type": "application/json" };

function send(
  response: ServerResponse,
  { status = 200, headers, body = "", lingers }: Answer,
): void {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  response.writeHead(status, { ...JSON_TYPE, ...headers });
  if (lingers) response.write(text);
  else response.end(text);
}

const MISHAPS: Record<Mishap, (response: ServerResponse, origin: string) => void> = {
  hang() {},
  drip(response) {
    response.writeHead(200, JSON_TYPE);
    const timer = setInterval(() => response.write(" "), 50);
    response.on("close", () => clearInterval(timer));
  },
  cut: (response) => response.socket?.destroy(),
  cut_body(response) {
    response.writeHead(200, { ...JSON_TYPE, "content-length": "1000" });
    response.write('{"results":[', () => response.socket?.end());
  },
  redirect: (response, origin) =>
    send(response, { status: 307, headers: { location: `${origin}/redirected` } }),
  huge: (response) => send(response, { body: `"${"x".repeat(50 * 1024 * 1024)}"` }),
  garbage: (response) => send(response, { body: "<html>\x00\x1b[2J not JSON" }),
};
