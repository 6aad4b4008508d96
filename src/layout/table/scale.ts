/** The fields of blocks and styles that hold lengths in points. */
const LENGTHS = new Set([
  ...["size", "rise", "letterSpacing", "spaceBefore", "spaceAfter", "gap", "radius", "indent"],
  ...["top", "right", "bottom", "left", "marginLeft", "marginRight", "width", "maxWidth", "height", "minHeight"],
]);
/** These keep their size, and their identity. */
const UNSCALED = new Set(["image", "border", "note", "barcode", "chart"]);

/** A copy of a block at another size. What was shared in it stays shared. */
export function scaled<T extends object>(block: T, factor: number): T {
  const copies = new Map<object, object>();
  const copy = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.every((item) => typeof item === "string") ? value : value.map(copy);
    let result = copies.get(value) as Record<string, unknown> | undefined;
    if (result) return result;
    result = {};
    for (const [name, field] of Object.entries(value)) {
      if (typeof field === "number") result[name] = LENGTHS.has(name) ? field * factor : field;
      else result[name] = UNSCALED.has(name) ? field : copy(field);
    }
    if (!("cells" in value)) copies.set(value, result);
    return result;
  };
  return copy(block) as T;
}
