import { formatJson } from "../../base/storage/json.ts";
import { plural } from "../../base/text/strings.ts";
import { wrap } from "../../base/text/wrap.ts";
import type { ExportResult } from "../../hosts/export.ts";
import type { HostReport, Report } from "../../hosts/install/manage.ts";
import { blocks, indent, lines, type Style } from "../terminal/style.ts";
import type { View } from "../terminal/terminal.ts";

const CHANGES: HostReport["status"][] = ["installed", "updated", "uninstalled"];

export const hostsView: View<Report> = ({ hosts, dry_run }, style) => {
  if (hosts.length === 0) return "It is installed in no host, so there is nothing to remove.";
  const changed = new Set(
    hosts.filter(({ status }) => CHANGES.includes(status)).map(({ title }) => title),
  );
  return blocks(
    ...hosts.map((host) => hostBlock(host, dry_run, style)),
    changed.size > 0 &&
      (dry_run
        ? "Nothing was changed."
        : `Restart ${new Intl.ListFormat("en-GB").format(changed)} to finish.`),
  );
};

function hostBlock(report: HostReport, dryRun: boolean, style: Style): string {
  const { title, status, directory, changed_files, commands = [], checks, error } = report;
  const place = report.profile ?? report.project ?? report.scope;
  const verdict = dryRun && CHANGES.includes(status)
    ? style.yellow(`would be ${status}`)
    : (error ? style.red : style.green)(status.replace("_", " "));
  const details = lines(
    changed_files && writtenFiles(changed_files.length, dryRun),
    changed_files && style.dim(directory),
    ...dryRun ? commands.map((command) => `$ ${command}`) : [],
    ...checks?.map(({ name, problem }) =>
      problem ? `${style.red("✗")} ${name}: ${problem}` : `${style.green("✓")} ${name}`
    ) ?? [error],
  );
  const heading = `${style.bold(title)}${place ? style.dim(` (${place})`) : ""}: ${verdict}`;
  return lines(heading, indent(details));
}

function writtenFiles(count: number, dryRun: boolean): string {
  if (count === 0) return "The package was already current in";
  return `${dryRun ? "Would write" : "Wrote"} ${plural(count, "file")} to`;
}

export const exportView: View<ExportResult> = ({ format, directory, files, readme }, style) =>
  lines(
    `Wrote the ${style.bold(format)} package, ${plural(files.length, "file")}, to ${directory}`,
    style.dim(`To set it up, see ${readme}`),
  );

export const mcpConfigView: View<object> = (entry, style, { file }) =>
  blocks(
    style.dim(wrap(`Merge this into ${file}, then restart the client.`, style.columns)),
    formatJson(entry).trimEnd(),
  );
