export { checkpoint as stopIfAbandoned } from "../../workers/task.ts";
export { watched } from "../../workers/watchdog.ts";
