import { assertEquals, assertThrows } from "@std/assert";
import { networkGrants } from "../../../src/app/listen/options.ts";

const grants = (redis_url) =>
  networkGrants({
    http: { hostname: "127.0.0.1", port: 8080 },
    grpc: { hostname: "::1", port: 9090 },
    setup: { settings: { redis_url } },
  });

Deno.test("the network permission names the server's own ports and its store, and nothing else", () => {
  assertEquals(grants(undefined), ["127.0.0.1:8080", "[::1]:9090"]);
  assertEquals(grants("redis://user:secret@store.example/2").slice(2), ["store.example:6379"]);
  assertEquals(grants("rediss://[::1]:7000").slice(2), ["[::1]:7000"]);
  for (const url of ["store:6379", "http://store.example", "redis://"]) {
    assertThrows(() => grants(url), Error, "redis_url must look like");
  }
});
