/**
 * Drops whatever libraries log in this thread. stdout carries the protocol and stderr the audit log, and a library's
 * complaint about a file may quote its content. Every worker calls this first.
 */
export function silenceConsole(): void {
  const methods = globalThis.console as unknown as Record<string, unknown>;
  for (const name of Object.keys(methods)) if (typeof methods[name] === "function") methods[name] = (): void => {};
}
