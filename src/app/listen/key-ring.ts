import type { Setup } from "../../executor/settings.ts";
import { logEvent } from "./log.ts";
import { type KeyRecord, readKeyFile } from "./key-file.ts";

const POLL_MILLISECONDS = 500;

/** The keys in force. They follow `api_keys_file` as it changes. */
export class KeyRing {
  readonly records: Map<string, KeyRecord>;
  readonly #formerSecrets = new Map<string, string[]>();

  constructor(private readonly setup: Setup, records: ReadonlyMap<string, KeyRecord>) {
    this.records = new Map(records);
  }

  /** What seals a key's stored content, followed by what did so earlier in this process. */
  storeSecretsOf(id: string): string[] {
    return [this.records.get(id)?.storeSecret ?? [], this.#formerSecrets.get(id) ?? []].flat();
  }

  /** Polls, since a mounted secret is swapped behind links that a watcher does not see. */
  follow(): void {
    let [loaded, seen] = ["", ""];
    setInterval(() => {
      const now = this.#fileState();
      // Only a file that has stopped changing is read: an editor may empty it first.
      if (now === seen && now !== loaded) {
        this.#reload();
        loaded = now;
      }
      seen = now;
    }, POLL_MILLISECONDS);
  }

  #fileState(): string {
    try {
      const { ino, size, mtime, ctime } = Deno.statSync(this.setup.settings.api_keys_file!);
      return [ino, size, mtime?.getTime(), ctime?.getTime()].join();
    } catch {
      return "missing";
    }
  }

  #reload(): void {
    try {
      const fresh = readKeyFile(this.setup);
      if (JSON.stringify([...fresh]) === JSON.stringify([...this.records])) return;
      for (const id of this.records.keys()) {
        const secret = fresh.get(id)?.storeSecret;
        this.#formerSecrets.set(id, this.storeSecretsOf(id).filter((former) => former !== secret));
      }
      this.records.clear();
      for (const [id, record] of fresh) this.records.set(id, record);
      logEvent({ event: "keys_reloaded", keys: fresh.size });
    } catch (error) {
      logEvent({ event: "keys_not_reloaded", reason: (error as Error).message });
    }
  }
}
