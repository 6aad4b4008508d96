/** Far above what a page can show. The time of a layered layout grows faster than its graph. */
export const LIMITS = {
  "characters": 50_000,
  "characters in a statement": 2_000,
  "nodes": 200,
  "edges": 300,
  "levels of nesting": 10,
  "participants": 40,
  "steps": 300,
  "tasks": 200,
  "slices": 60,
  "points": 60,
  "commits": 200,
  "branches": 20,
  "series": 12,
  "events": 200,
  "values in a series": 500,
  "days of tasks with exclusions": 100_000,
} as const;
