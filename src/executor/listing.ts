// What clients are told of a tool. Apart from the catalog, which a handshake does not need.
import type { Parameter, Parameters, Tool } from "../tools/tool.ts";
import { viewerPage } from "../tools/viewer-page.ts";
import type { ToolListing } from "./call.ts";

export const TOKEN_ARGUMENT = "_confirmation_token";

export const VIEWER_PAGE: ToolListing = listingOf(viewerPage);

export function listingOf({ name, description, tier, risk, parameters, required, annotations }: Tool): ToolListing {
  return {
    name,
    description,
    tier,
    risk,
    inputSchema: { type: "object", properties: publishedAll(parameters), required: [...required] },
    // Some hosts ask a human before each call of a tool that does not deny reaching the outside world.
    annotations: { openWorldHint: false, ...annotations },
  };
}

function publishedAll(parameters: Parameters): Record<string, object> {
  return Object.fromEntries(Object.entries(parameters).map(([name, parameter]) => [name, published(parameter)]));
}

/** Leaves out the marks that only the executor reads. */
function published(parameter: Parameter): object {
  const {
    keepsEmpty: _1,
    nullable: _2,
    audit: _3,
    outputPath: _4,
    actsAs: _5,
    shownDefault,
    items,
    properties,
    ...schema
  } = parameter;
  return {
    ...schema,
    ...shownDefault !== undefined && { default: shownDefault },
    ...items && { items: published(items) },
    ...properties && { properties: publishedAll(properties) },
  };
}
