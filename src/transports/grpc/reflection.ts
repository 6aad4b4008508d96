// Server reflection, for a server whose files have no imports and no extensions.
import { GRPC_STATUS } from "../network/problems.ts";
import type { ServiceDefinition } from "@grpc/proto-loader";
import { DEFINITIONS, definitionsOf, SERVICE_NAME } from "./definitions.ts";
import { HEALTH_DEFINITIONS, HEALTH_SERVICE } from "./health.ts";

const FILES = Object.entries({ [SERVICE_NAME]: DEFINITIONS, [HEALTH_SERVICE]: HEALTH_DEFINITIONS }).map(
  ([service, definitions]) => ({
    service,
    // The name that the descriptor gives itself.
    name: `${service.slice(0, service.lastIndexOf(".")).replaceAll(".", "_")}.proto`,
    symbols: Object.keys(definitions),
    descriptors: Object.values(definitions).find((definition) => "type" in definition)!.fileDescriptorProtos,
  }),
);

/** The fields of the reflection protocol that are used here. */
const PROTOCOL = `
  service ServerReflection { rpc ServerReflectionInfo(stream Request) returns (stream Response); }
  message Request {
    string host = 1;
    oneof question { string file_by_filename = 3; string file_containing_symbol = 4; string list_services = 7; }
  }
  message Response { Request original_request = 2; Files files = 4; Services services = 6; Refusal refusal = 7; }
  message Files { repeated bytes descriptors = 1; }
  message Services { repeated Service services = 1; }
  message Service { string name = 1; }
  message Refusal { int32 code = 1; string message = 2; }
`;

interface Request {
  file_by_filename?: string;
  file_containing_symbol?: string;
  list_services?: string;
}

/** Clients use either of two names for the same protocol. */
export const REFLECTION_METHODS = ["grpc.reflection.v1", "grpc.reflection.v1alpha"].map((name) => {
  const definitions = definitionsOf(`syntax = "proto3"; package ${name}; ${PROTOCOL}`);
  return (definitions[`${name}.ServerReflection`] as ServiceDefinition).ServerReflectionInfo;
});

export function reflect(request: Request): Promise<object> {
  return Promise.resolve({ original_request: request, ...answer(request) });
}

function answer({ file_by_filename, file_containing_symbol: symbol = "", list_services }: Request): object {
  if (list_services !== undefined) return { services: { services: FILES.map(({ service }) => ({ name: service })) } };
  const file = FILES.find(({ name, symbols }) =>
    name === file_by_filename || symbols.some((known) => `${symbol}.`.startsWith(`${known}.`))
  );
  return file
    ? { files: { descriptors: file.descriptors } }
    : { refusal: { code: GRPC_STATUS.NOT_FOUND, message: "Not found" } };
}
