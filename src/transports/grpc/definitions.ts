import { fromJSON, type MethodDefinition, type PackageDefinition } from "@grpc/proto-loader";
import protobuf from "protobufjs";
import proto from "./nextpdf-connect.proto" with { type: "text" };

export type Codec = MethodDefinition<object, object>;

export const SERVICE_NAME = "nextpdf.connect.v1.NextPDFConnect";

/** Codecs for the services in a `.proto` text. Messages keep their field names, and unset fields take their defaults. */
export function definitionsOf(text: string): PackageDefinition {
  const { root } = protobuf.parse(text, { keepCase: true });
  return fromJSON(root.toJSON(), { defaults: true, oneofs: true, enums: String });
}

export const DEFINITIONS = definitionsOf(proto);
