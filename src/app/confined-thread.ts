import { silenceConsole } from "../assets/console.ts";
import type { Port } from "../executor/remote.ts";

/** The inside of `handOverTo`: says that this thread has loaded, and runs `start` on its first message. */
export function awaitOrders<Orders>(start: (orders: Orders, port: Port) => unknown): void {
  silenceConsole();
  // A library's stray rejection would otherwise end the thread, and every open document with it.
  addEventListener("unhandledrejection", (event) => event.preventDefault());
  const port = self as unknown as Port;
  port.onmessage = ({ data }: MessageEvent<Orders>) => start(data, port);
  port.postMessage({ loaded: true });
}
