import { silenceConsole } from "../assets/console.ts";
import { Channel, type Port } from "../workers/channel.ts";

export function outliveStrayErrors(): void {
  silenceConsole();
  // A library's stray error over one call would otherwise end the thread, and every open document with it.
  for (const type of ["unhandledrejection", "error"]) addEventListener(type, (event) => event.preventDefault());
}

/** The inside of `handOverTo`: offers `methods` to the main thread, and says that this one has loaded. */
export function serveMainThread(methods: object): void {
  outliveStrayErrors();
  new Channel<{ loaded(): void }>(self as unknown as Port, methods).tell("loaded");
}
