import { UserError } from "../model/errors.ts";
import { randomHex } from "../store/rules.ts";
import type { Owner, TokenStore } from "../store/store.ts";
import { digest } from "./digest.ts";

const ENDINGS = {
  done: ["already_approved", "This was approved, and has been done."],
  failed: ["approval_spent", "This was approved, but then failed. Ask for it again."],
  declined: ["not_approved", "This was declined, and nothing was done."],
} as const;

/** For a view that is opened again. */
const REMEMBERED_SECONDS = 7 * 86_400;

/**
 * A call that waits for a human in a view. Its id is no secret and approves nothing. The call itself is not stored:
 * the view sends it again, and the id is good only together with that very call.
 */
export class ViewRequest {
  /** Kept apart, so that old endings never crowd out pending approvals. */
  readonly #archive: Owner;

  constructor(
    private readonly tokens: TokenStore,
    private readonly owner: Owner,
    private readonly call: unknown,
    readonly id: string = `request_${randomHex(24)}`,
  ) {
    this.#archive = { ...owner, id: `${owner.id}:answered` };
  }

  async open(seconds: number): Promise<void> {
    await this.tokens.put(this.owner, await this.#key("pending"), seconds);
  }

  /** Throws, with how it ended, unless it is pending. */
  async secondsLeft(): Promise<number> {
    return await this.tokens.secondsLeft(this.owner, await this.#key("pending")) || await this.#ended();
  }

  /** Succeeds for one answer at most. */
  async take(): Promise<void> {
    if (!await this.tokens.take(this.owner, await this.#key("pending"))) await this.#ended();
  }

  /** Returns what the call fails with. */
  async decline(): Promise<UserError> {
    await this.take();
    await this.remember("declined");
    const [code, message] = ENDINGS.declined;
    return new UserError(code, message);
  }

  /** Only a courtesy to a later view, so it never fails the call. */
  async remember(ending: keyof typeof ENDINGS): Promise<void> {
    await this.tokens.put(this.#archive, await this.#key(ending), REMEMBERED_SECONDS).catch(() => {});
  }

  async #ended(): Promise<never> {
    for (const [ending, [code, message]] of Object.entries(ENDINGS)) {
      if (await this.tokens.secondsLeft(this.#archive, await this.#key(ending))) throw new UserError(code, message);
    }
    throw new UserError("approval_expired", "This request has expired. Ask for it again if you still want it.");
  }

  #key(state: string): Promise<string> {
    return digest([state, this.id, this.call]);
  }
}
