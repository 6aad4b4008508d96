// Server reflection, for a server with one file and no extensions.
import { GRPC_STATUS } from "../network/problems.ts";
import type { MessageTypeDefinition, ServiceDefinition } from "@grpc/proto-loader";
import { DEFINITIONS, definitionsOf, SERVICE_NAME } from "./definitions.ts";

const PACKAGE = SERVICE_NAME.slice(0, SERVICE_NAME.lastIndexOf("."));
/** The name that the descriptor gives itself. */
const FILE_NAME = `${PACKAGE.replaceAll(".", "_")}.proto`;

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
  if (list_services !== undefined) return { services: { services: [{ name: SERVICE_NAME }] } };
  const isOurs = Object.keys(DEFINITIONS).some((name) => `${symbol}.`.startsWith(`${name}.`));
  if (!isOurs && file_by_filename !== FILE_NAME) {
    return { refusal: { code: GRPC_STATUS.NOT_FOUND, message: "Not found" } };
  }
  const anyMessage = DEFINITIONS[`${PACKAGE}.Job`] as MessageTypeDefinition<object, object>;
  return { files: { descriptors: anyMessage.fileDescriptorProtos } };
}
