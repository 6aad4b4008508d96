import type { Relay } from "./backend.ts";

/** Delivers within this thread. */
export function localRelay(): Relay {
  const listeners = new Map<string, (message: unknown) => void>();
  return {
    send: (topic, message) => Promise.resolve(listeners.get(topic)?.(message)),
    listen(topic, receive): () => void {
      listeners.set(topic, receive);
      return () => listeners.delete(topic);
    },
  };
}
