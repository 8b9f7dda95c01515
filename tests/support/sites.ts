/** A request as a site saw it. Times are those of `performance.now`. */
interface Visit {
  host: string;
  path: string;
  headers: Headers;
  at: number;
}

type Route = string | ((request: Request) => Response | Promise<Response>);

const SENTENCES = "The starter doubles in six hours when the kitchen is warm. " +
  "Feed it equal weights of flour and water, and keep the jar loosely covered. " +
  "A sour smell means that it is hungry, and not that it has spoiled.";

/** An invented article, long enough to be taken for content. */
export function article(title: string, body = `<p>${SENTENCES}</p>`, head = ""): string {
  return `<!doctype html><html><head><title>${title}</title>${head}</head><body>` +
    `<nav><a href="/">Home</a> <a href="/about">About us</a></nav>` +
    `<article><h1>${title}</h1>${body}</article><footer>All rights reserved</footer></body></html>`;
}

export function html(body: BodyInit, status = 200, headers: Record<string, string> = {}): Response {
  return new Response(body, {
    status,
    headers: { "content-type": "text/html; charset=utf-8", ...headers },
  });
}

export function redirect(status: number, location: string): () => Response {
  return () => new Response(null, { status, headers: { location } });
}

/** Web sites on loopback, each with an address of its own, since the pace is kept for each host. */
export class Sites {
  readonly visits: Visit[] = [];
  readonly #servers: Deno.HttpServer<Deno.NetAddr>[] = [];
  readonly #stop = new AbortController();

  /**
   * Starts a site and gives its origin. A route is a path, or `*` for any other; a string is served
   * as HTML. Addresses count up from 127.0.1.1, as the providers' worker may reach 127.0.0.1.
   */
  add(
    routes: Record<string, Route>,
    { hostname = this.#nextAddress(), port = 0, ...tls } = {},
  ): string {
    const options = { hostname, port, signal: this.#stop.signal, onListen() {}, ...tls };
    const server = Deno.serve(options, (request) => {
      const { hostname: host, pathname: path } = new URL(request.url);
      this.visits.push({
        host,
        path,
        headers: new Headers(request.headers),
        at: performance.now(),
      });
      const route = routes[path] ?? routes["*"];
      if (route === undefined) return new Response("Not found", { status: 404 });
      return typeof route === "string" ? html(route) : route(request);
    });
    this.#servers.push(server);
    return `${"cert" in tls ? "https" : "http"}://${hostname}:${server.addr.port}`;
  }

  visitsTo(origin: string): Visit[] {
    return this.visits.filter(({ host }) => host === new URL(origin).hostname);
  }

  pathsAt(origin: string): string[] {
    return this.visitsTo(origin).map(({ path }) => path);
  }

  /** A route that never answers. */
  readonly hang = (): Promise<Response> =>
    new Promise((resolve) =>
      this.#stop.signal.addEventListener("abort", () => resolve(new Response()))
    );

  #nextAddress(): string {
    const count = this.#servers.length;
    return `127.0.${1 + Math.floor(count / 250)}.${1 + count % 250}`;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#stop.abort();
    await Promise.all(this.#servers.map(({ finished }) => finished));
  }
}
