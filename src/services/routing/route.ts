import { suggestion } from "../../base/text/suggest.ts";
import type { Context } from "../../settings/context.ts";
import { type ServiceName, SERVICES, type Settings } from "../../settings/schema.ts";
import { loadSettings } from "../../settings/settings.ts";
import { serviceObstacles } from "../jobs/access.ts";
import { collaborationIn, findObserved, type Host, RESEARCH_SERVERS } from "./hosts.ts";

type Depth = "quick" | "agentic" | "deep";
type TaskShape = "lookup" | "investigation" | "batch_research";

export interface RouteRequest {
  depth?: Depth | "auto";
  host: Host;
  task_shape: TaskShape;
  observed_tools?: string[];
  available_commands?: string[];
  installed_extensions?: string[];
  failed_routes?: string[];
  provider?: ServiceName;
}

type Route = keyof typeof NEXT_ACTIONS;

export interface Candidate {
  /** The route, and after a colon the provider where it has several. */
  route_id: string;
  route: Route;
  /** The tool or command that starts it. */
  entrypoint: string | null;
  available: boolean;
  missing: string[];
}

export interface Routing {
  depth: Depth;
  selected: Candidate | null;
  candidates: Candidate[];
  next_action: string;
  workflow: string[];
  fallback: { remaining_routes: string[] };
  missing_or_unconfirmed: string[];
  methods: string[];
  execution_started: false;
}

const USUAL_DEPTH = { lookup: "quick", investigation: "agentic", batch_research: "deep" } as const;

/** Recommends a way to do the research, from what the caller says that its host offers. */
export function chooseRoute(context: Context, request: RouteRequest): Routing {
  const settings = loadSettings(context);
  const asked = request.provider ? "deep" : request.depth ?? settings.research.depth;
  const depth = asked === "auto" ? USUAL_DEPTH[request.task_shape] : asked;
  const candidates = rankCandidates(context, settings, request, depth);
  const eligible = request.provider
    ? candidates.filter(({ route_id }) => route_id === `professional_service:${request.provider}`)
    : candidates;
  const [selected = null, ...remaining] = eligible
    .filter(({ available, route_id }) => available && !request.failed_routes?.includes(route_id));
  return {
    depth,
    selected,
    candidates,
    next_action: selected ? NEXT_ACTIONS[selected.route] : NO_ROUTE,
    workflow: selected ? workflowOf(selected, depth) : [],
    fallback: { remaining_routes: remaining.map(({ route_id }) => route_id) },
    missing_or_unconfirmed: [
      ...depth === "quick" || request.provider ? [] : unconfirmedInHost(request, candidates),
      ...selected ? [] : eligible.flatMap(lacks),
      ...selected?.route === "host_research_mcp" ? ["A visible tool does not prove a login."] : [],
      ...unknownFailures(request, candidates),
    ],
    methods: settings.research.methods,
    execution_started: false,
  };
}

function rankCandidates(
  context: Context,
  settings: Settings,
  request: RouteRequest,
  depth: Depth,
): Candidate[] {
  if (depth === "quick") return [candidate("direct_retrieval", "fetch_web")];
  const batch = request.task_shape === "batch_research";
  const { iterative, subagents, workflow, deepResearch } = hostCandidates(request);
  const hostOrder = batch && settings.research.prefer_host_workflows
    ? [workflow, subagents, iterative]
    : depth === "agentic" && !batch
    ? [iterative, subagents, workflow]
    : [subagents, iterative, workflow];
  if (depth === "agentic") return hostOrder.filter((route) => route !== undefined);

  const service = (name: ServiceName): Candidate =>
    candidate(
      `professional_service:${name}`,
      "research_service_start",
      serviceObstacles(context, name),
    );
  const saved = settings.professional_research.provider;
  return [
    ...hostOrder,
    saved ? service(saved) : undefined,
    batch ? undefined : deepResearch,
    ...request.provider ? [] : researchServerCandidates(request.observed_tools ?? []),
    ...SERVICES.filter((name) => name !== saved).map(service),
  ].filter((route) => route !== undefined);
}

type HostRoute = "iterative" | "subagents" | "workflow" | "deepResearch";

function hostCandidates(request: RouteRequest): Record<HostRoute, Candidate | undefined> {
  const { subagentTools, workflowTools, workflowCommand, deepResearchCommand } = collaborationIn(
    request.host,
  );
  const tool = (names: string[]): string | undefined =>
    findObserved(request.observed_tools ?? [], names);
  const command = (name?: string): string | undefined =>
    // Hosts list their commands with the slash or without.
    request.available_commands?.some((offered) => offered.replace(/^\/?/, "/") === name)
      ? name
      : undefined;
  const ifOffered = (id: Route, entrypoint?: string): Candidate | undefined =>
    entrypoint === undefined ? undefined : candidate(id, entrypoint);
  return {
    iterative: candidate("host_iterative_research", null),
    subagents: ifOffered("host_subagents", tool(subagentTools)),
    workflow: ifOffered("host_workflow", command(workflowCommand) ?? tool(workflowTools)),
    deepResearch: ifOffered("host_deep_research", command(deepResearchCommand)),
  };
}

function researchServerCandidates(observed: string[]): Candidate[] {
  return (["exa", "parallel"] as const).flatMap((name) => {
    const found = RESEARCH_SERVERS[name].tools.map((tool) => findObserved(observed, [tool]));
    return found.includes(undefined) ? [] : [candidate(`host_research_mcp:${name}`, found[0]!)];
  });
}

function candidate(
  id: Route | `${Route}:${string}`,
  entrypoint: string | null,
  missing: string[] = [],
): Candidate {
  return {
    route_id: id,
    route: id.split(":")[0] as Route,
    entrypoint,
    available: missing.length === 0,
    missing,
  };
}

const NO_ROUTE =
  "No route is left. Tell the user what is missing, and finish any task as incomplete.";

const NEXT_ACTIONS = {
  direct_retrieval: "Read the known URL, or search once to find it, and answer with sources.",
  host_iterative_research: "Lead the work yourself: plan, read, weigh the evidence and chase gaps.",
  host_subagents: "Lead the work, and hand bounded parts to subagents that share one task.",
  host_workflow: "Start the task, then run the host's batch workflow with its research_id.",
  host_deep_research: "Run the host's command, and import its report as an external_report.",
  host_research_mcp: "Start one run, note it with an external_run record, and import its report.",
  professional_service: "Show the user the prepared request, then start it once.",
};

/** The tools to call, in order. */
function workflowOf(selected: Candidate, depth: Depth): string[] {
  if (depth !== "deep") return ["research_readiness", "search_web", "fetch_web"];
  return [
    "research_readiness",
    "research_start",
    ...stepsElsewhere(selected),
    "research_fetch",
    "research_record",
    "research_coverage",
    "research_finish",
  ];
}

/** Work done elsewhere comes back as a report, and the task's own URLs must still be read. */
function stepsElsewhere({ route, entrypoint }: Candidate): string[] {
  switch (route) {
    case "professional_service":
      return ["prepare", "start", "status", "result", "import"]
        .map((step) => `research_service_${step}`);
    case "host_deep_research":
    case "host_research_mcp":
      return [entrypoint!, "research_import_evidence"];
    default:
      return [];
  }
}

function unconfirmedInHost(request: RouteRequest, candidates: Candidate[]): string[] {
  const { host, observed_tools, installed_extensions = [] } = request;
  const collaborates = candidates
    .some(({ route }) => route === "host_subagents" || route === "host_workflow");
  return [
    host === "unknown" &&
    "The host is unknown, so its subagents and workflows were not considered.",
    !observed_tools && "No tool of the host was named, so none is confirmed.",
    installed_extensions.length > 0 && !collaborates &&
    "An installed extension enables nothing until its tool is observed.",
  ].filter((note) => note !== false);
}

function lacks({ route_id, missing }: Candidate): string[] {
  return missing.map((lack) => `${route_id} needs ${lack}.`);
}

/** A mistyped ID would otherwise have the failed route selected again, without a word. */
function unknownFailures({ failed_routes = [] }: RouteRequest, candidates: Candidate[]): string[] {
  const ids = candidates.map(({ route_id }) => route_id);
  const stranger = failed_routes.find((id) => !ids.includes(id));
  if (stranger === undefined) return [];
  return [`The failed route "${stranger}" is none of the candidates.${suggestion(stranger, ids)}`];
}
