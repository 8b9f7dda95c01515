import cli from "../../../skills/bookmark-research/references/en/cli.md" with { type: "text" };
import deepResearch from "../../../skills/bookmark-research/references/en/deep-research.md" with {
  type: "text",
};
import evaluation from "../../../skills/bookmark-research/references/en/evaluation.md" with {
  type: "text",
};
import exporting from "../../../skills/bookmark-research/references/en/exporting.md" with {
  type: "text",
};
import github from "../../../skills/bookmark-research/references/en/github.md" with {
  type: "text",
};
import hostWorkflows from "../../../skills/bookmark-research/references/en/host-workflows.md" with {
  type: "text",
};
import methods from "../../../skills/bookmark-research/references/en/methods.md" with {
  type: "text",
};
import packages from "../../../skills/bookmark-research/references/en/packages.md" with {
  type: "text",
};
import records from "../../../skills/bookmark-research/references/en/records.md" with {
  type: "text",
};
import services from "../../../skills/bookmark-research/references/en/services.md" with {
  type: "text",
};
import settings from "../../../skills/bookmark-research/references/en/settings.md" with {
  type: "text",
};
import sources from "../../../skills/bookmark-research/references/en/sources.md" with {
  type: "text",
};
import wiki from "../../../skills/bookmark-research/references/en/wiki.md" with { type: "text" };
import workflow from "../../../skills/bookmark-research/references/en/workflow.md" with {
  type: "text",
};

export const references: Record<string, string> = {
  "cli.md": cli,
  "deep-research.md": deepResearch,
  "evaluation.md": evaluation,
  "exporting.md": exporting,
  "github.md": github,
  "host-workflows.md": hostWorkflows,
  "methods.md": methods,
  "packages.md": packages,
  "records.md": records,
  "services.md": services,
  "settings.md": settings,
  "sources.md": sources,
  "wiki.md": wiki,
  "workflow.md": workflow,
};
