import * as z from "zod";
import { text } from "../../base/schema.ts";
import { canonicalHost } from "../../base/url.ts";

export const section = text(512).optional().describe("A card's ID, label or slot")
  .meta({ help: "A card's ID, label, slot or file path" });
export const group_id = text(512).optional().describe("A canvas group's ID or label");
export const refresh = z.boolean().default(true)
  .meta({ help: "Check live sources for changes first" });

export const host = text(253).refine(
  (site) => canonicalHost(site) !== null,
  "must be a bare host name such as example.com",
);
