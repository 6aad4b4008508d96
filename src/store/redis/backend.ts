import { UserError } from "../../model/errors.ts";
import { MAX_PENDING_TOKENS } from "../rules.ts";
import type { Backend, Relay } from "../shared/backend.ts";
import { localRelay } from "../shared/local-relay.ts";
import { RATE_WINDOW_SECONDS } from "../shared/rules.ts";
import type { TokenStore } from "../store.ts";
import { EVEN_WHEN_FULL, keyOf, openClient, orUnavailable, RedisConnection } from "./connection.ts";
import { RedisJobs } from "./jobs.ts";
import { redisLedger } from "./ledger.ts";
import { redisLocks } from "./locks.ts";
import { FORMAT_VERSION, otherFormat, Sealer } from "./seal.ts";

/** Raises the number, so that a server of an earlier release stops being ready. */
const CLAIM_FORMAT = `
  ${EVEN_WHEN_FULL}
  local format = tonumber(redis.call('GET', KEYS[1]) or 0)
  if format and format < tonumber(ARGV[1]) then redis.call('SET', KEYS[1], ARGV[1]) end
  return redis.call('GET', KEYS[1])
`;

const PROBE = `redis.call('SET', KEYS[1], now, 'EX', 60)`;
/** A subscriber sends nothing, and so would never find that its connection is dead. */
const HEARTBEAT_MILLISECONDS = 3000;

const COUNT_REQUEST = `
  ${EVEN_WHEN_FULL}
  local count = redis.call('INCR', KEYS[1])
  if count == 1 then redis.call('EXPIRE', KEYS[1], ${RATE_WINDOW_SECONDS}) end
  return {count, redis.call('PTTL', KEYS[1])}
`;

const PUT_TOKEN = `
  ${EVEN_WHEN_FULL}
  redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])
  redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -${MAX_PENDING_TOKENS + 1})
  redis.call('PEXPIRE', KEYS[1], ARGV[2])
`;

const TAKE_TOKEN = `
  redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, now)
  return redis.call('ZREM', KEYS[1], ARGV[1])
`;

const TOKEN_LIFE = `return math.max(0, (redis.call('ZSCORE', KEYS[1], ARGV[1]) or 0) - now)`;

/** Keeps all state in Valkey or Redis. Throws when the store cannot be used now; later outages are ridden out. */
export async function redisBackend(url: string, idleSeconds: number, sealer: Sealer): Promise<Backend> {
  const connection = new RedisConnection(url);
  await connection.connect().catch((error: Error) => {
    throw new UserError("invalid_setting", `redis_url: cannot use the store at ${new URL(url).host}: ${error.message}`);
  });
  const claimFormat = connection.script("claimFormat", CLAIM_FORMAT);
  const count = connection.script<number[]>("countRequest", COUNT_REQUEST);
  const probe = connection.script("probe", PROBE);
  async function checkFormat(): Promise<void> {
    const format = String(await claimFormat([keyOf("format")], FORMAT_VERSION));
    if (format !== String(FORMAT_VERSION)) throw otherFormat(format);
  }
  await checkEviction(connection);
  await checkFormat();

  const jobs = new RedisJobs(url, connection, sealer);
  return {
    ledger: redisLedger(connection, sealer, idleSeconds),
    tokens: redisTokens(connection),
    locks: redisLocks(connection),
    jobs,
    relay: await redisRelay(url, connection),
    countRequest: (owner) =>
      count([keyOf(owner.id, "requests")]).then(([count, left]) => ({ count, secondsLeft: Math.ceil(left / 1000) })),
    check: async () => void await Promise.all([checkFormat(), probe([keyOf("probe")])]),
    drain: () => jobs.drain(),
  };
}

/** Every key here has an expiry, so the `volatile-*` policies drop documents too. */
async function checkEviction({ client }: RedisConnection): Promise<void> {
  const [, policy = "noeviction"] = /^maxmemory_policy:(\S+)/m.exec(await orUnavailable(client.info("memory"))) ?? [];
  if (policy === "noeviction") return;
  throw new UserError(
    "invalid_setting",
    `redis_url: the store's maxmemory-policy is ${policy}, which drops documents when memory is short. Set it to noeviction.`,
  );
}

function redisTokens(connection: RedisConnection): TokenStore {
  const put = connection.script<void>("putToken", PUT_TOKEN), take = connection.script<number>("takeToken", TAKE_TOKEN);
  const life = connection.script<number>("tokenLife", TOKEN_LIFE);
  return {
    secondsLeft: async (owner, key) => await life([keyOf(owner.id, "tokens")], key) / 1000,
    put: (owner, key, seconds) => put([keyOf(owner.id, "tokens")], key, seconds * 1000),
    take: async (owner, key) => await take([keyOf(owner.id, "tokens")], key) === 1,
  };
}

async function redisRelay(url: string, { client }: RedisConnection): Promise<Relay> {
  const channel = keyOf("relay"), local = localRelay();
  const subscriber = openClient(url).on("message", (_: string, text: string) => {
    const { topic, message } = JSON.parse(text);
    local.send(topic, message);
  });
  await orUnavailable(subscriber.subscribe(channel));
  setInterval(() => subscriber.status === "ready" && subscriber.ping().catch(() => {}), HEARTBEAT_MILLISECONDS);
  return {
    listen: local.listen,
    send: async (topic, message) =>
      void await orUnavailable(client.publish(channel, JSON.stringify({ topic, message }))),
  };
}
