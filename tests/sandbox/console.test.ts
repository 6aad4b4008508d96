import { assertEquals } from "@std/assert";

Deno.test("what a library logs reaches neither stdout nor stderr", () => {
  const script = `
    import { silenceConsole } from ${JSON.stringify(import.meta.resolve("../../src/assets/console.ts"))};
    silenceConsole();
    for (const method of ["log", "info", "debug", "warn", "error", "table", "dir", "trace"]) console[method]("noise");`;
  const { code, stdout, stderr } = new Deno.Command(Deno.execPath(), { args: ["eval", "--quiet", script] })
    .outputSync();
  assertEquals([code, stdout.length, stderr.length], [0, 0, 0]);
});
