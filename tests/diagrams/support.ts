import { Sketch } from "../../src/diagrams/sketch.ts";
import { DEFAULT_FONT, PALETTE } from "../../src/model/theme.ts";

export const fence = (text) => "```mermaid\n" + text + "\n```\n";
export const newSketch = (arrangement) =>
  new Sketch({ font: DEFAULT_FONT, accent: PALETTE.link, paper: 0xffffff }, arrangement);

export const EVERY_KIND = await Deno.readTextFile(new URL("../fixtures/diagrams/every-kind.md", import.meta.url));
export const SAMPLES = [...EVERY_KIND.matchAll(/```mermaid\n([^]*?)```/g)].map(([, text]) => text);
