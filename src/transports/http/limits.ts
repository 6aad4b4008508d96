/** What a connection may take. docs/reference/limits.md lists them. */
export const LIMITS = {
  /** To send a request's head, and for a connection that has shown no key to stay idle. */
  headSeconds: 10,
  /** Longer than the minute after which load balancers drop a connection, so that they do it first. */
  idleSeconds: 120,
  /** How far a body or a download may fall behind `minBytesPerSecond`. */
  stallSeconds: 30,
  drainingStallSeconds: 3,
  minBytesPerSecond: 4096,
  /** On each port: for each key, and for all that have shown none. */
  connections: 1024,
  credit: 2000,
  creditPerSecond: 200,
  /** A request's cost is given back when it shows a key. */
  costs: { request: 4, reset: 12, answered: 4, other: 1 },
};
