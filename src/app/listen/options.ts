import type { Setup } from "../../executor/settings.ts";
import { UserError } from "../../model/errors.ts";
import type { Allowed } from "../../transports/network/origins.ts";
import { type Address, type Certificate, formatAddress } from "../../transports/network/service.ts";
import { type CommandLine, takeFlag } from "../command-line.ts";
import { loadSetup, privateFile, reading } from "../setup.ts";
import { type KeyRecord, MAKE_A_KEY, readKeyFile } from "./key-file.ts";

const LOOPBACK = "127.0.0.1";
const REDIS_PORT = "6379";

/** All that the gateway needs. Plain data. */
export interface ListenOptions {
  setup: Setup;
  keys: Map<string, KeyRecord>;
  http?: Address;
  grpc?: Address;
  tls?: Certificate;
  allowed: Allowed;
}

export async function loadOptions(line: CommandLine): Promise<ListenOptions> {
  const [http, grpc] = ["http", "grpc"].map((flag) => addressOf(flag, takeFlag(line, flag)));
  if ((!http && !grpc) || line.words.length > 1) {
    throw new UserError("usage", "listen needs --http [HOST:]PORT, --grpc [HOST:]PORT or both.");
  }
  const [certFile, keyFile] = [takeFlag(line, "tls-cert"), takeFlag(line, "tls-key")];
  if (!certFile !== !keyFile) throw new UserError("usage", "Give --tls-cert and --tls-key together.");
  const hosts = [...listOf(line, "allowed-hosts").map(hostOf), ...[http, grpc].flatMap((at) => at?.hostname ?? [])];
  const allowed = { hosts, origins: listOf(line, "allowed-origins").map(originOf) };

  const setup = await loadSetup(line);
  const keys = readKeyFile(setup);
  if (keys.size === 0) {
    throw new UserError("invalid_setting", `${setup.settings.api_keys_file} holds no key. ${MAKE_A_KEY}`);
  }
  const options: ListenOptions = { setup, keys, http, grpc, allowed };
  if (!certFile || !keyFile) return options;
  const tls = {
    cert: reading("--tls-cert", certFile, Deno.readTextFileSync),
    key: reading("--tls-key", keyFile, Deno.readTextFileSync),
  };
  setup.privateFiles.push(privateFile(keyFile));
  return { ...options, tls };
}

/** The only addresses that the server may listen on or connect to. */
export function networkGrants({ http, grpc, setup }: ListenOptions): string[] {
  const own = [http, grpc].flatMap((address) => address ? [formatAddress(address)] : []);
  if (setup.settings.redis_url === undefined) return own;
  const url = URL.parse(setup.settings.redis_url);
  if (!url?.hostname || !/^rediss?:$/.test(url.protocol)) {
    throw new UserError(
      "invalid_setting",
      "redis_url must look like redis://[USER:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS.",
    );
  }
  return [...own, `${url.hostname}:${url.port || REDIS_PORT}`];
}

function addressOf(flag: string, text: string | undefined): Address | undefined {
  if (text === undefined) return undefined;
  const [, ipv6, name = LOOPBACK, port] = /^(?:\[([\da-f:.]+)\]:|([a-z\d.-]+):)?(\d+)$/.exec(text.toLowerCase()) ?? [];
  if (!(Number(port) <= 65535)) {
    throw new UserError("usage", `--${flag} takes [HOST:]PORT, such as 8080 or 0.0.0.0:8080.`);
  }
  return { hostname: ipv6 ?? (name === "localhost" ? LOOPBACK : name), port: Number(port) };
}

function listOf(line: CommandLine, flag: string): string[] {
  const values = line.flags.get(flag) ?? [];
  takeFlag(line, flag);
  return values.flatMap((value) => value.split(",")).map((item) => item.trim()).filter(Boolean);
}

function hostOf(text: string): string {
  const hostname = URL.parse(text.includes("://") ? text : `http://${text}`)?.hostname;
  if (hostname && !hostname.includes("*")) return hostname;
  throw new UserError("usage", `--allowed-hosts takes names such as pdf.example.com, not ${text}.`);
}

function originOf(text: string): string {
  const url = URL.parse(text);
  if (url?.host && !url.host.includes("*")) return `${url.protocol}//${url.host}`;
  throw new UserError("usage", `--allowed-origins takes origins such as https://app.example.com, not ${text}.`);
}
