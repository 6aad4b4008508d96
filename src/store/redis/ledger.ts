import type { Buffer } from "node:buffer";
import {
  changedMeanwhile,
  MAX_RETIRED,
  RETIRED_SECONDS,
  tooManyBytes,
  tooManyDocuments,
  unknownDocument,
} from "../rules.ts";
import type { History, HistoryPart, Ledger } from "../shared/backend.ts";
import type { Owner } from "../store.ts";
import { RedisBlobs } from "./blobs.ts";
import { type Argument, EVEN_WHEN_FULL, keyOf, type RedisConnection } from "./connection.ts";
import type { Sealer } from "./seal.ts";

const SCRIPT = `
  local live, retired, sizes = KEYS[1], KEYS[2], KEYS[3]
  local action, prefix, id = ARGV[1], ARGV[2], ARGV[3]
  local idle, maxDocuments, maxBytes = tonumber(ARGV[4]), tonumber(ARGV[5]), tonumber(ARGV[6])
  local log, retention = prefix .. id, ${RETIRED_SECONDS * 1000}

  local function sizeOf(name) return tonumber(redis.call('HGET', sizes, name)) or 0 end
  local function drop(name)
    redis.call('DEL', prefix .. name)
    if sizeOf(name) > 0 then redis.call('HINCRBY', sizes, 'total', -sizeOf(name)) end
    redis.call('HDEL', sizes, name)
    redis.call('ZREM', live, name)
    redis.call('ZREM', retired, name)
  end
  local function dropOldestRetired() drop(redis.call('ZRANGE', retired, 0, 0)[1]) end
  local function keep(index, lifetime)
    redis.call('ZADD', index, now + lifetime, id)
    redis.call('PEXPIRE', log, lifetime)
    for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, math.max(idle, retention)) end
  end
  local function write(stamp, size, bytes, whole)
    local growth = size - sizeOf(id)
    while growth > 0 and sizeOf('total') + growth > maxBytes do
      if growth > maxBytes or redis.call('ZCARD', retired) == 0 then return {'bytes'} end
      dropOldestRetired()
    end
    if whole then redis.call('DEL', log) end
    local count = redis.call('HINCRBY', log, 'count', 1)
    redis.call('HSET', log, count, bytes, '@' .. stamp, count, 'stamp', stamp)
    redis.call('HSET', sizes, id, size)
    redis.call('HINCRBY', sizes, 'total', growth)
    keep(live, idle)
    return {'ok'}
  end

  if action ~= 'create' and action ~= 'append' then ${EVEN_WHEN_FULL} end
  for _, index in ipairs({live, retired}) do
    for _, name in ipairs(redis.call('ZRANGEBYSCORE', index, 0, now)) do drop(name) end
  end
  if action == 'usage' then return {'ok', redis.call('ZCARD', live), sizeOf('total')} end
  if action == 'room' then
    local left = maxBytes - sizeOf('total')
    for _, name in ipairs(redis.call('ZRANGE', retired, 0, -1)) do left = left + sizeOf(name) end
    return {'ok', math.max(0, left)}
  end
  if action == 'create' then
    if redis.call('ZCARD', live) >= maxDocuments then return {'documents'} end
    return write(ARGV[7], ARGV[8], ARGV[9], false)
  end

  local isLive = redis.call('ZSCORE', live, id)
  local takesRetired = action == 'remove' or action == 'retire' or (action == 'read' and ARGV[8] == '1')
  if redis.call('EXISTS', log) == 0 or not (isLive or takesRetired) then return {'unknown'} end
  if action == 'append' then
    if redis.call('HGET', log, 'stamp') ~= ARGV[10] then return {'changed'} end
    return write(ARGV[7], ARGV[8], ARGV[9], ARGV[11] == '1')
  elseif action == 'read' then
    if isLive then keep(live, idle) end
    local seen = tonumber(redis.call('HGET', log, '@' .. ARGV[7])) or 0
    local parts = {}
    for index = seen + 1, tonumber(redis.call('HGET', log, 'count')) do
      parts[#parts + 1] = redis.call('HGET', log, index)
    end
    return {'ok', seen, parts, redis.call('HGET', log, 'stamp'), sizeOf(id), tonumber(redis.call('HGET', log, 'blob'))}
  elseif action == 'remove' then
    drop(id)
  elseif isLive then
    if redis.call('ZCARD', retired) >= ${MAX_RETIRED} then dropOldestRetired() end
    redis.call('ZREM', live, id)
    keep(retired, retention)
  end
  return {'ok'}
`;

export function redisLedger(connection: RedisConnection, sealer: Sealer, idleSeconds: number): Ledger {
  const script = connection.script<[Buffer, ...unknown[]]>("ledger", SCRIPT);
  const blobs = new RedisBlobs(connection, sealer);

  async function run<Reply>(action: keyof Ledger, owner: Owner, id: string, ...args: Argument[]): Promise<Reply> {
    const indexes = ["live", "retired", "sizes"].map((name) => keyOf(owner.id, name));
    const limits = [idleSeconds * 1000, owner.maxDocuments, owner.maxBytes];
    const [verdict, ...reply] = await script(indexes, action, keyOf(owner.id, "document", ""), id, ...limits, ...args);
    switch (String(verdict)) {
      case "unknown":
        throw unknownDocument(id, idleSeconds);
      case "documents":
        throw tooManyDocuments(owner);
      case "bytes":
        throw tooManyBytes(owner);
      case "changed":
        throw changedMeanwhile();
    }
    return reply as Reply;
  }

  async function sealed(owner: Owner, id: string, { stamp, size, bytes }: HistoryPart): Promise<Argument[]> {
    return [stamp, size, await sealer.seal(owner.id, id, bytes)];
  }

  return {
    async create(owner, id, snapshot): Promise<void> {
      try {
        if (snapshot.size > owner.maxBytes) throw tooManyBytes(owner);
        if (snapshot.blob) await blobs.put(owner, id, snapshot.blob);
        await run("create", owner, id, ...await sealed(owner, id, snapshot));
      } catch (error) {
        if (snapshot.blob) await blobs.discard(owner, id);
        throw error;
      }
    },
    append: async (owner, id, part, { after, whole }) =>
      run("append", owner, id, ...await sealed(owner, id, part), after, Number(whole)),
    async read(owner, id, { since = "", orRetired = false }): Promise<History> {
      type Reply = [number, Buffer[], Buffer, number, number?];
      const [seen, stored, stamp, size, blobLength] = await run<Reply>("read", owner, id, since, Number(orRetired));
      const parts = await Promise.all(stored.map((part) => sealer.open(owner.id, id, part)));
      const blob = seen === 0 && blobLength ? await blobs.get(owner, id, blobLength) : undefined;
      return { whole: seen === 0, parts, blob, stamp: String(stamp), size };
    },
    remove: (owner, id) => run("remove", owner, id),
    retire: (owner, id) => run("retire", owner, id),
    usage: (owner) => run<number[]>("usage", owner, "").then(([documents, bytes]) => ({ documents, bytes })),
    room: (owner) => run<number[]>("room", owner, "").then(([bytes]) => bytes),
  };
}
