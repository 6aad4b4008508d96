/** A failure that the caller can act on. `message` gives the cause and what to do next; `code` is stable. */
export class UserError extends Error {
  constructor(readonly code: string, message: string) {
    super(message);
  }
}
