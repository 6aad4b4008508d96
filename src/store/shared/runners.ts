/**
 * Decides which jobs may start on this replica. A job can take many minutes, so when one owner holds every runner, the
 * next owner gets one more until any of them ends.
 */
export class Runners {
  /** The owner of each running job. */
  readonly #owners: string[] = [];
  #end = Promise.withResolvers<void>();

  constructor(private readonly count: number) {}

  get nextEnd(): Promise<void> {
    return this.#end.promise;
  }

  mayStart(owner: string): boolean {
    const [first] = this.#owners;
    return this.#owners.length < this.count ||
      (!!first && owner !== first && this.#owners.every((other) => other === first));
  }

  async run(owner: string, job: () => Promise<void>): Promise<void> {
    this.#owners.push(owner);
    try {
      await job();
    } finally {
      this.#owners.splice(this.#owners.indexOf(owner), 1);
      this.#end.resolve();
      this.#end = Promise.withResolvers();
    }
  }
}
