import type { Color } from "./style.ts";

/** A form control that can be filled in the PDF. */
export interface Field {
  type: "text" | "choice" | "checkbox" | "radio" | "signature";
  /** The writer makes it unique. */
  name: string;
  /** What a screen reader says, and a viewer shows as a tip. */
  label: string;
  /** Its text, the values of its chosen options, or the value that a ticked box or button stands for. */
  values: string[];
  checked?: boolean;
  options?: { value: string; text: string }[];
  /** Radio buttons that share this are one field. */
  group?: { label: string };
  /** Takes several lines, or several options. */
  multiple?: boolean;
  password?: boolean;
  required?: boolean;
  readOnly?: boolean;
  maxLength?: number;
  /** For what is typed into it. */
  fontSize: number;
  color: Color;
  align: "left" | "center" | "right";
}
