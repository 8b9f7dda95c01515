import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { exists } from "../../src/base/storage/files.ts";

const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (Deno.env.get("PATH") ?? "").split(delimiter).map((at) => join(at, name)))
  .find(exists);

/** The installed Chromium, headless and kept off the network. Close it with `await using`. */
export async function launchBrowser(): Promise<Browser> {
  if (!executablePath) throw new Error("No Chromium is on PATH. Install the chromium package.");
  const { chromium } = await import("playwright-core");
  return await chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"],
  });
}

/** A test that drives Chromium. Where none is installed it is skipped, and its name says why. */
export function browserTest(
  name: string,
  test: (browser: Browser, context: Deno.TestContext) => Promise<void>,
): void {
  Deno.test({
    name: executablePath ? name : `${name} (no Chromium on PATH)`,
    ignore: !executablePath,
    // Playwright keeps timers and signal listeners of its own.
    sanitizeOps: false,
    sanitizeResources: false,
    async fn(context) {
      await using browser = await launchBrowser();
      await test(browser, context);
    },
  });
}

/** Opens a file. `problems` collects errors, dialogs and every attempt to load anything else. */
export async function openFile(
  browser: Browser,
  path: string,
  options: BrowserContextOptions = {},
): Promise<{ page: Page; problems: string[] }> {
  const page = await browser.newPage(options);
  const url = pathToFileURL(path).href;
  const problems: string[] = [];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  await page.route((requested) => requested.href.split("#")[0] !== url, (route) => {
    problems.push(`request: ${route.request().url()}`);
    return route.abort();
  });
  await page.goto(url);
  return { page, problems };
}
