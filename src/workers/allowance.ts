interface Pausable {
  setPaused(paused: boolean): void;
}

/**
 * The memory that one lane's running jobs share, beside the largest of them. Past it they wait for that one's end. So no
 * job is refused for what runs beside it, a modest one does not wait, and all hold no more than the allowance and one job.
 */
export class Allowances {
  readonly #byLane = new Map<string, { limit: number; taken: Map<Pausable, number> }>();

  note(lane: string, limit: number, job: Pausable, bytes: number): void {
    const taken = this.#byLane.get(lane)?.taken ?? new Map<Pausable, number>();
    this.#byLane.set(lane, { limit, taken: taken.set(job, bytes) });
    share(taken, limit);
  }

  release(lane: string, job: Pausable): void {
    const allowance = this.#byLane.get(lane);
    if (!allowance?.taken.delete(job)) return;
    job.setPaused(false);
    if (allowance.taken.size === 0) this.#byLane.delete(lane);
    else share(allowance.taken, allowance.limit);
  }
}

function share(taken: Map<Pausable, number>, limit: number): void {
  const [largest, itsBytes] = [...taken].reduce((most, entry) => entry[1] > most[1] ? entry : most);
  const isOver = taken.values().reduce((sum, bytes) => sum + bytes) - itsBytes > limit;
  for (const job of taken.keys()) job.setPaused(isOver && job !== largest);
}
