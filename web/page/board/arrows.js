// Arrows and circles over the board.

import { svg } from "../ui/dom.js";
import { cornerOf, endsOf } from "./squares.js";
/** @import { Side } from "../api/types.js" */

/**
 * An arrow, or a circle if its move goes nowhere. The page's own have a meaning, and the user's have a colour.
 * @typedef {{ uci: string, kind: "best" | "other" | "good" | "bad" | "green" | "red" | "blue" | "yellow" }} Arrow
 */

/**
 * @param {Arrow} arrow
 * @param {Side} orientation
 */
export function drawArrow({ uci, kind }, orientation) {
  const [from, to] = endsOf(uci).map((square) => cornerOf(square, orientation));
  const [x, y, length] = [from.x + 0.5, from.y + 0.5, Math.hypot(to.x - from.x, to.y - from.y)];
  if (length === 0) return svg("circle", { class: kind, cx: x, cy: y, r: 0.45 });
  const [shaft, head] = kind === "other" ? [0.05, 0.16] : [0.08, 0.23];
  const [tip, neck] = [length - 0.08, length - 0.08 - 1.6 * head];
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const d = `M.26 ${shaft}H${neck}V${head}L${tip} 0L${neck} ${-head}V${-shaft}H.26z`;
  return svg("path", { class: kind, "data-move": uci, d, transform: `translate(${x} ${y}) rotate(${degrees})` });
}
