import { isIP } from "node:net";
import { UserError } from "../../model/errors.ts";

/** Lower-case host names, and origins as browsers send them. */
export interface Allowed {
  hosts: string[];
  origins: string[];
}

/**
 * Stops a web page from using a browser to reach the server: under a name of the page's own (DNS rebinding), or from
 * its own origin. An IP address cannot be rebound, so it needs no listing.
 */
export function checkOrigin(allowed: Allowed, host = "", origin?: string): void {
  const name = host.toLowerCase().replace(/\.?(:\d*)?$/, "").replace(/^\[(.*)\]$/, "$1");
  if (name !== "localhost" && !allowed.hosts.includes(name) && !isIP(name)) {
    throw new UserError(
      "forbidden_host",
      "The Host header names another server. The operator can list it in --allowed-hosts.",
    );
  }
  if (origin !== undefined && !allowed.origins.includes(origin) && URL.parse(origin)?.host !== host.toLowerCase()) {
    throw new UserError(
      "forbidden_origin",
      "That Origin may not call this server. The operator can list it in --allowed-origins.",
    );
  }
}
