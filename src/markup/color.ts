import NAMED_COLORS from "color-name";
import type { Color } from "../model/style.ts";

export const WHITE: Color = 0xffffff;

/** A colour and its opacity, from 0 to 1. */
export interface Paint {
  color: Color;
  alpha: number;
}

/** A CSS colour as it looks on white paper. Hex digits need no `#`. */
export function parseColor(text: string): Color | undefined {
  const paint = parsePaint(text) ?? parsePaint(`#${text.trim()}`);
  return paint?.alpha ? blend(paint, WHITE) : undefined;
}

export function parsePaint(text: string): Paint | undefined {
  const value = text.trim().toLowerCase();
  if (value === "transparent") return { color: WHITE, alpha: 0 };
  if (Object.hasOwn(NAMED_COLORS, value)) {
    return { color: pack(NAMED_COLORS[value as keyof typeof NAMED_COLORS]), alpha: 1 };
  }
  if (/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/.test(value)) {
    const digits = value.length < 6 ? value.slice(1).replace(/./g, "$&$&") : value.slice(1);
    return { color: parseInt(digits.slice(0, 6), 16), alpha: parseInt(digits.slice(6) || "ff", 16) / 255 };
  }
  const call = /^(rgb|hsl)a?\(([^()]*)\)$/.exec(value);
  const parts = call?.[2].trim().split(/[\s,/]+/) ?? [];
  if (!call || parts.length < 3 || parts.length > 4 || !parts.every((part) => isFinite(parseFloat(part)))) {
    return undefined;
  }
  const channels = call[1] === "rgb"
    ? parts.slice(0, 3).map((part) => share(part, 255) * 255)
    : fromHsl(parseFloat(parts[0]), share(parts[1], 100), share(parts[2], 100));
  return { color: pack(channels), alpha: share(parts[3] ?? "1", 1) };
}

/** The solid colour that `paint` gives on top of `backdrop`. */
export function blend({ color, alpha }: Paint, backdrop: Color): Color {
  if (alpha === 1) return color;
  const behind = unpack(backdrop);
  return pack(unpack(color).map((channel, index) => channel * alpha + behind[index] * (1 - alpha)));
}

/** From 0 for black to 1 for white. */
export function brightness(color: Color): number {
  const [red, green, blue] = unpack(color);
  return (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
}

function share(text: string, whole: number): number {
  return Math.min(1, Math.max(0, parseFloat(text) / (text.endsWith("%") ? 100 : whole)));
}

function fromHsl(hue: number, saturation: number, lightness: number): number[] {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  return [0, 240, 120].map((offset) => {
    const distance = Math.abs((((hue + offset) % 360) + 360) % 360 - 180);
    return 255 * (lightness + reach * Math.max(-1, Math.min(1, (distance - 90) / 30)));
  });
}

function pack([red, green, blue]: readonly number[]): Color {
  return Math.round(red) << 16 | Math.round(green) << 8 | Math.round(blue);
}

function unpack(color: Color): number[] {
  return [color >> 16, color >> 8 & 255, color & 255];
}
