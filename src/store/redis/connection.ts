import { Buffer } from "node:buffer";
import { Redis, type RedisOptions } from "ioredis";
import { UserError } from "../../model/errors.ts";
import { truncated } from "../../model/wording.ts";
import { StoreOutOfMemory } from "../shared/rules.ts";

export const PREFIX = "nextpdf";
const COMMAND_MILLISECONDS = 5000;
const RECONNECT_MILLISECONDS = 250;
/** Longer than the queue waits in one blocking command. */
const SILENCE_MILLISECONDS = 12_000;

export type Argument = string | number | Uint8Array;

/** Every script may use the store's own clock, on which all replicas agree. */
const CLOCK = `
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
`;

/**
 * A full store refuses a script's first write if it adds anything, but lets a script that has deleted go on. This
 * starts those that must work then too, so that a caller can still fetch and discard. Redis 6 has no `allow-oom`.
 */
export const EVEN_WHEN_FULL = `redis.call('DEL', '${PREFIX}:nothing')`;

export function keyOf(owner: string, ...names: string[]): string {
  return [PREFIX, owner, ...names].join(":");
}

/** A client that reconnects for ever, and holds its commands until then unless `options` say otherwise. */
export function openClient(url: string, options: RedisOptions = {}): Redis {
  const retryStrategy = (): number => RECONNECT_MILLISECONDS;
  const client = new Redis(url, {
    retryStrategy,
    maxRetriesPerRequest: null,
    disableClientInfo: true,
    // After a failover the old primary is a replica, and the address leads to the new one.
    reconnectOnError: ({ message }) => message.includes("READONLY"),
    // A peer that has vanished closes nothing, so a command that gets no byte back ends the connection.
    socketTimeout: SILENCE_MILLISECONDS,
    ...options,
  });
  // Failures reach callers through their commands.
  return client.on("error", () => {});
}

/** The connection that calls wait on. It fails at once while the store is down, and never sends a command twice. */
export class RedisConnection {
  readonly client: Redis;

  constructor(url: string) {
    this.client = openClient(url, {
      lazyConnect: true,
      enableOfflineQueue: false,
      autoResendUnfulfilledCommands: false,
      maxRetriesPerRequest: 0,
      commandTimeout: COMMAND_MILLISECONDS,
      socketTimeout: COMMAND_MILLISECONDS,
    });
  }

  /** Rejects with the reason that the system or the store gave. */
  connect(): Promise<void> {
    return new Promise((resolve, reject) => this.client.once("error", reject).connect().then(resolve, reject));
  }

  /** Defines a Lua script, which runs atomically. Strings in its reply come back as bytes. */
  script<Reply>(name: string, lua: string): (keys: string[], ...args: Argument[]) => Promise<Reply> {
    this.client.defineCommand(name, { lua: CLOCK + lua });
    const commands = this.client as unknown as Record<string, (...args: unknown[]) => Promise<Reply>>;
    const sendable = (arg: Argument): unknown =>
      arg instanceof Uint8Array ? Buffer.from(arg.buffer, arg.byteOffset, arg.length) : arg;
    return (keys, ...args) => orUnavailable(commands[`${name}Buffer`](keys.length, ...keys, ...args.map(sendable)));
  }
}

/** Turns whatever went wrong on the way to the store into the one error that callers see. */
export function orUnavailable<T>(reply: Promise<T>): Promise<T> {
  return reply.catch((error: Error) => {
    if (/\bOOM\b/.test(error.message)) throw new StoreOutOfMemory();
    const cause = error.name === "ReplyError"
      ? `refused a command (${truncated(error.message, 80)})`
      : "cannot be reached";
    throw new UserError("store_unavailable", `The shared store ${cause}. Try again in a moment.`);
  });
}
