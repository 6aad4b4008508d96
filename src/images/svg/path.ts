import type { Matrix } from "../../model/matrix.ts";
import { parsePathData } from "../../model/path-data.ts";
import { transformedPath } from "../../model/path.ts";
import { operands } from "./artwork-builder.ts";

const OPERATORS = { move: "m", line: "l", curve: "c", close: "h" } as const;

export function pathOperators(data: string, matrix?: Matrix): string {
  const steps = matrix ? transformedPath(parsePathData(data), matrix) : parsePathData(data);
  return steps.map(([kind, ...points]) => operands(points) + OPERATORS[kind]).join(" ");
}
