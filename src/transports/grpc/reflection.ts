// Server reflection. @grpc/reflection reads its own files at run time, which neither the sandbox nor a bundle allows.
import { type Server, type ServerDuplexStream, type ServiceDefinition, status } from "npm:@grpc/grpc-js@1.14.7";
import type { MessageTypeDefinition } from "npm:@grpc/proto-loader@0.8.1";
import { DEFINITIONS, definitionsOf, SERVICE_NAME } from "./definitions.ts";

const PACKAGE = SERVICE_NAME.slice(0, SERVICE_NAME.lastIndexOf("."));
/** The name that the descriptor gives itself. */
const FILE_NAME = `${PACKAGE.replaceAll(".", "_")}.proto`;

/** The fields of the reflection protocol that a server with one file and no extensions needs. */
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

export function addReflection(server: Server): void {
  for (const name of ["grpc.reflection.v1", "grpc.reflection.v1alpha"]) {
    const definitions = definitionsOf(`syntax = "proto3"; package ${name}; ${PROTOCOL}`);
    server.addService(definitions[`${name}.ServerReflection`] as ServiceDefinition, {
      ServerReflectionInfo(call: ServerDuplexStream<Request, object>): void {
        call.on("data", (request: Request) => {
          // Reads no further than the client does.
          if (!call.write({ original_request: request, ...answer(request) })) call.pause();
        });
        call.on("drain", () => call.resume()).on("end", () => call.end());
      },
    });
  }
}

function answer({ file_by_filename, file_containing_symbol: symbol = "", list_services }: Request): object {
  if (list_services !== undefined) return { services: { services: [{ name: SERVICE_NAME }] } };
  const isOurs = Object.keys(DEFINITIONS).some((name) => `${symbol}.`.startsWith(`${name}.`));
  if (!isOurs && file_by_filename !== FILE_NAME) return { refusal: { code: status.NOT_FOUND, message: "Not found" } };
  const anyMessage = DEFINITIONS[`${PACKAGE}.Job`] as MessageTypeDefinition<object, object>;
  return { files: { descriptors: anyMessage.fileDescriptorProtos } };
}
