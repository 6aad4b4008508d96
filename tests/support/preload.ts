// Lets the tests run on Deno 2.7, the oldest that the project supports.
if (/^2\.[78]\./.test(Deno.version.deno)) {
  const register = Deno.test;
  Deno.test = (first, fn) => {
    const test = { ...typeof first === "string" ? { name: first } : first, ...fn && { fn } };
    const skipped = Deno.mainModule.includes("/e2e/network/") &&
      { name: `${test.name} (skipped: this Deno's HTTP/2 client now and then hangs; use 2.9)`, ignore: true };
    // Workers and timers are meant to outlive a test, which 2.9 allows by default.
    register({ sanitizeOps: false, sanitizeResources: false, ...test, ...skipped });
  };
}
