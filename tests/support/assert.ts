// Stands in for `jsr:@std/assert` where only npm is reachable: the same names, with the same meanings.
import nodeAssert from "node:assert/strict";

export function assert(condition, message) {
  nodeAssert.ok(condition, message ?? "Expected a truthy value");
}

export const assertEquals = (actual, expected, message) => nodeAssert.deepEqual(actual, expected, ...optional(message));
export const assertNotEquals = (actual, other, message) => nodeAssert.notDeepEqual(actual, other, ...optional(message));
export const assertMatch = (text, pattern, message) => nodeAssert.match(text, pattern, ...optional(message));

export function assertStringIncludes(text, part, message) {
  assert(text.includes(part), message ?? `Expected ${JSON.stringify(text)} to include ${JSON.stringify(part)}`);
}

export function assertAlmostEquals(actual, expected, tolerance = Math.abs(expected * 1e-7), message) {
  assert(Math.abs(actual - expected) <= tolerance, message ?? `Expected ${actual} to be ${expected} ± ${tolerance}`);
}

export function assertThrows(action, errorClass, messagePart) {
  try {
    action();
  } catch (error) {
    return checked(error, errorClass, messagePart);
  }
  nodeAssert.fail("Expected an error");
}

export function assertRejects(action, errorClass, messagePart) {
  return action().then(
    () => nodeAssert.fail("Expected a rejection"),
    (error) => checked(error, errorClass, messagePart),
  );
}

function checked(error, errorClass, messagePart) {
  if (errorClass && !(error instanceof errorClass)) throw error;
  if (messagePart) assertStringIncludes(error.message, messagePart);
  return error;
}

function optional(message) {
  return message === undefined ? [] : [message];
}
