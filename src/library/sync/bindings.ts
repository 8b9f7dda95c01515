import { UserError } from "../../base/errors.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { namesSectionFile, referenceResolver } from "../../formats/canvas/paths.ts";
import type { Bindings } from "../snapshots/store.ts";
import type { Completeness } from "../sources/registry.ts";
import { filesAfter, type Plan } from "./plan.ts";

/** A copy card or a file node: something that names a section by the path of its file. */
interface Pointer {
  id: string;
  reference: string;
  /** The section that it was bound to before this sync. */
  earlier: string | null;
}

/**
 * Binds each copy card and file node to a section, and stores the result. What a snapshot recorded
 * (`restored`) comes first. A pointer in a retained file keeps its section, even if that was renamed.
 */
export function bindReferences(
  index: Database,
  source: number,
  plan: Plan,
  completeness: Completeness,
  restored?: Bindings,
): { bindings: Bindings; warnings: string[] } {
  const files = filesAfter(plan);
  const sectionAt = new Map(files.map((file) => [file.path, file.section_id]));
  const pathOf = new Map(files.map((file) => [file.section_id, file.path]));
  const retained = new Set(plan.retained.map((file) => file.section_id));
  const resolve = referenceResolver(sectionAt.keys());
  const warnings: string[] = [];

  /** `holder` is the section whose file holds the pointer, or null for the layout. */
  function bind(pointer: Pointer, holder: string | null, recorded?: string | null): string | null {
    const { id, reference, earlier } = pointer;
    const byPath = sectionAt.get(resolve(reference) ?? "");
    // A card's node normally has the card's own ID.
    const fallback = holder === null ? id : completeness === "partial" ? earlier : null;
    const bound =
      (retained.has(holder) ? [earlier, byPath, fallback] : [recorded, byPath, fallback])
        .find((section) => typeof section === "string" && pathOf.has(section)) ?? null;
    const subject = `${pathOf.get(holder)}${holder === null ? `, node "${id}",` : ""}`;
    if (bound && retained.has(holder) && bound !== byPath) {
      warnings.push(`${subject} still names ${reference}; it stays bound to ${pathOf.get(bound)}.`);
    } else if (!bound && (holder !== null || namesSectionFile(reference))) {
      const problem = `${subject} points at ${reference}, which is absent.`;
      if (completeness === "complete" && !restored) {
        throw new UserError(`${problem} Restore that card, or sync with completeness: partial.`);
      }
      warnings.push(`${problem} A later sync can supply it.`);
    }
    return bound;
  }

  const targets = new Map(
    index.all<Pointer>(
      `SELECT section_id AS id, inherit_from AS reference, canonical_id AS earlier
       FROM sections WHERE source = ? AND is_anchor ORDER BY section_id`,
      source,
    ).map((copy) => [copy.id, bind(copy, copy.id, restored?.copies[copy.id])]),
  );
  const copies = [...targets.keys()].map((id) => [id, followCopies(id, targets, pathOf)] as const);
  const nodes = index.all<Pointer>(
    `SELECT node_id AS id, file AS reference, section_id AS earlier
     FROM nodes WHERE source = ? AND file IS NOT NULL ORDER BY position`,
    source,
  ).map((node) => [node.id, bind(node, null, restored?.nodes[node.id])] as const);

  const bindings = { copies: Object.fromEntries(copies), nodes: Object.fromEntries(nodes) };
  saveBindings(index, source, bindings);
  return { bindings, warnings };
}

/** The section with a tree of its own that a copy, or a copy of a copy, shows. */
function followCopies(
  copy: string,
  targets: Map<string, string | null>,
  pathOf: Map<string | null, string>,
): string | null {
  const visited = new Set<string>();
  let section: string | null = copy;
  for (; section !== null && targets.has(section); section = targets.get(section)!) {
    if (visited.has(section)) {
      const cycle = [...visited].map((id) => pathOf.get(id)).join(", ");
      throw new UserError(`Copy cards form a cycle: ${cycle}. Point inheritFrom at the main card.`);
    }
    visited.add(section);
  }
  return section;
}

function saveBindings(index: Database, source: number, { copies, nodes }: Bindings): void {
  for (const [id, section] of Object.entries(copies)) {
    const sql = "UPDATE sections SET canonical_id = ? WHERE source = ? AND section_id = ?";
    index.run(sql, section, source, id);
  }
  for (const [id, section] of Object.entries(nodes)) {
    index.run(
      "UPDATE nodes SET section_id = ? WHERE source = ? AND node_id = ?",
      section,
      source,
      id,
    );
  }
}
