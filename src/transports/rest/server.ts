import { Hono } from "hono";
import { cors } from "hono/cors";
import { UserError } from "../../model/errors.ts";
import { fetchHandler } from "../http/fetch.ts";
import { listenForHttp } from "../http/listener.ts";
import { mcpRoutes } from "../mcp/http.ts";
import { type Allowed, checkOrigin } from "../network/origins.ts";
import { type Address, type Certificate, type Listener, type NetworkService, requestIdOf } from "../network/service.ts";
import { type HttpEnvironment, problemResponse } from "./context.ts";
import { restRoutes } from "./routes.ts";

const EXPOSED_HEADERS = [
  "location",
  "mcp-session-id",
  "retry-after",
  "x-page-count",
  "x-request-id",
  "x-warning-count",
];

/** Serves the probes, REST and MCP on one port. */
export function serveHttp(service: NetworkService, address: Address, allowed: Allowed, tls?: Certificate): Listener {
  return listenForHttp(address, tls, fetchHandler(application(service, allowed).fetch));
}

function application(service: NetworkService, allowed: Allowed): Hono<HttpEnvironment> {
  const app = new Hono<HttpEnvironment>({ strict: false });
  app.use((context, next) => {
    context.set("requestId", requestIdOf(context.req.header("x-request-id")));
    context.header("x-request-id", context.var.requestId);
    return next();
  });

  // Probes come before every check: an orchestrator has no key, and reaches a replica under any name.
  app.get("/healthz", (context) => context.json({ status: "ok" }));
  app.get("/readyz", (context) => service.checkReady().then(() => context.json({ status: "ready" })));

  app.use((context, next) => {
    checkOrigin(allowed, context.req.header("host"), context.req.header("origin"));
    return next();
  });
  if (allowed.origins.length > 0) app.use(cors({ origin: allowed.origins, exposeHeaders: EXPOSED_HEADERS }));
  app.use(async (context, next) => {
    const { env, req, var: { requestId } } = context;
    const admission = await service.admit(req.header("authorization"), requestId, env.stream.peer);
    context.set("admission", admission);
    env.watcher = { holding: admission.owe, ended: admission.release };
    await next();
  });

  app.route("/api/v1", restRoutes(service));
  app.route("/mcp", mcpRoutes(service));
  for (const [path, routes] of Map.groupBy(app.routes.filter(({ method }) => method !== "ALL"), ({ path }) => path)) {
    const methods = routes.map(({ method }) => method).join(", ");
    app.all(path, (context) => {
      context.header("allow", methods);
      throw new UserError("method_not_allowed", `This route takes ${methods}.`);
    });
  }
  const unknownRoute = new UserError("unknown_route", "There is no such route. See /api/v1/openapi.json.");
  return app.notFound((context) => problemResponse(unknownRoute, context)).onError(problemResponse);
}
