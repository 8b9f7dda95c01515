import type { Database } from "../../base/storage/sqlite.ts";
import { plural } from "../../base/text/strings.ts";
import type { Layout } from "../../formats/canvas/layout.ts";
import { type ItemChanges, ItemWriter, type ProgressListener } from "./items/item_writer.ts";
import { filesAfter, type Plan, type SectionContent } from "./plan.ts";

/** Carries out a plan on a source's sections, items, layout and list of files. */
export function writePlan(
  index: Database,
  source: number,
  plan: Plan,
  report: ProgressListener,
): { changes: ItemChanges; warnings: string[] } {
  const items = new ItemWriter(index, source, report);
  const warnings: string[] = [];
  for (const { section_id } of plan.removed) {
    if (section_id === null) clearLayout(index, source);
    else items.clear(deleteSection(index, source, section_id));
  }
  for (const { path, origin, section_id, section, layout } of plan.supplied) {
    if (layout) warnings.push(...replaceLayout(index, source, layout, path));
    else if (section) {
      items.replace(saveSection(index, source, section, path), section.items, origin);
    } else {
      index.run(
        "UPDATE sections SET file_path = ? WHERE source = ? AND section_id = ?",
        path,
        source,
        section_id,
      );
    }
  }
  saveFileList(index, source, plan);
  return { changes: items.finish(), warnings };
}

function deleteSection(index: Database, source: number, sectionId: string): number {
  return index.value(
    "DELETE FROM sections WHERE source = ? AND section_id = ? RETURNING id",
    source,
    sectionId,
  )!;
}

/** A copy keeps the main card that it was bound to, until bindings are resolved again. */
function saveSection(
  index: Database,
  source: number,
  section: SectionContent,
  path: string,
): number {
  const { id, type, slot = null, label, title, description, inheritFrom = null } = section;
  return index.value(
    `INSERT INTO sections (source, section_id, section_type, slot, label, title, description_md,
       file_path, inherit_from, is_anchor, canonical_id)
     VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?9 IS NOT NULL, iif(?9 IS NULL, ?2, NULL))
     ON CONFLICT DO UPDATE SET section_type = ?3, slot = ?4, label = ?5, title = ?6,
       description_md = ?7, file_path = ?8, inherit_from = ?9, is_anchor = ?9 IS NOT NULL,
       canonical_id = iif(?9 IS NULL, ?2, nullif(canonical_id, ?2))
     RETURNING id`,
    ...[source, id, type, slot, label, title, description, path, inheritFrom],
  )!;
}

function clearLayout(index: Database, source: number): string[] {
  index.run("DELETE FROM edges WHERE source = ?", source);
  return index.column("DELETE FROM nodes WHERE source = ? RETURNING node_id", source);
}

function replaceLayout(index: Database, source: number, layout: Layout, path: string): string[] {
  const lost = new Set(clearLayout(index, source));
  layout.nodes.forEach((node, position) => {
    const { id, type, file = null, label = null, text = null, color = null } = node;
    lost.delete(id);
    index.run(
      "INSERT INTO nodes VALUES (?, ?, ?, ?, ?, NULL, ?, ?, ?, ?, ?, ?, ?)",
      ...[source, id, position, type, file, label, text, color],
      ...[node.x, node.y, node.width, node.height],
    );
  });
  layout.edges.forEach((edge, position) => {
    const { id, from, to, fromSide = null, toSide = null, label = null, color = null } = edge;
    index.run(
      "INSERT INTO edges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      ...[source, id, position, from, to, fromSide, toSide, label, color, edge.direction],
    );
  });
  if (lost.size === 0) return layout.warnings;
  const named = [...lost].slice(0, 5).join(", ") + (lost.size > 5 ? ", …" : "");
  return [
    ...layout.warnings,
    `${path} lacks ${plural(lost.size, "node")} of the earlier layout: ${named}.`,
  ];
}

function saveFileList(index: Database, source: number, plan: Plan): void {
  const retained = new Set(plan.retained);
  index.run("DELETE FROM files WHERE source = ?", source);
  for (const file of filesAfter(plan)) {
    const row = [source, file.path, file.sha256, file.section_id, retained.has(file) ? 0 : 1];
    index.run("INSERT INTO files VALUES (?, ?, ?, ?, ?)", ...row);
  }
}
