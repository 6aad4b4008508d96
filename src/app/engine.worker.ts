import { serveExecutor } from "../executor/remote.ts";
import type { Setup } from "../executor/settings.ts";
import { awaitOrders } from "./confined-thread.ts";
import { localExecutor } from "./local-executor.ts";

awaitOrders<Setup>((setup, port) => serveExecutor(localExecutor(setup, { audit: () => {} }), port));
