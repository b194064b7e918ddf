// The pieces. Those from chess stand on a base, and those from xiangqi are discs, as in their own games.

import { svg } from "../ui/dom.js";
import { ownerOf } from "./squares.js";

/** @typedef {["body" | "ink" | "line" | "ring" | "stripe" | "hole", string]} Shape How a path is painted, and the path. */

/** @type {(x: number, y: number, r: number) => string} */
const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
/** @type {(y: number, width: number) => Shape} */
const collar = (y, width) => [
  "body",
  `M${50 - width / 2} ${y}h${width}a3.5 3.5 0 0 1 0 7h${-width}a3.5 3.5 0 0 1 0-7z`,
];

/** @type {Shape} */
const BASE = ["body", "M23 89v-3q0-9 9-9h36q9 0 9 9v3z"];
/** @type {Shape[]} */
const DISC = [
  ["body", circle(50, 50, 41)],
  ["ring", circle(50, 50, 35.5)],
];

/** @type {Record<string, Shape[]>} Each fills a square of 100. */
const SHAPES = {
  P: [["body", "M34 78C42 69 44 61 44 52H56C56 61 58 69 66 78z"], ["body", circle(50, 34, 13)], collar(46, 22), BASE],
  N: [
    [
      "body",
      "M30 78C30 64 44 59 49 47C44 51 39 51 35 54C31 58 27 61 23 59C18 57 14 53 16 48C20 40 27 34 30 27C32 23 35 20 39 19L40 9L49 17C70 18 78 42 72 78z",
    ],
    ["ink", circle(36, 33, 2.8) + circle(22, 50, 1.6)],
    ["line", "M54 25C64 31 67 48 65 68"],
    BASE,
  ],
  B: [
    ["body", "M42 66H58L65 78H35z"],
    ["body", "M50 18C63 28 71 38 69 49C68 56 64 60 60 63H40C36 60 32 56 31 49C29 38 37 28 50 18z"],
    ["body", circle(50, 14, 5)],
    ["line", "M58 34L48 48"],
    collar(61, 26),
    BASE,
  ],
  Q: [
    ["body", "M31 72L15 31L33 52L32 20L44 48L50 15L56 48L68 20L67 52L85 31L69 72z"],
    ["body", circle(14, 29, 5) + circle(31, 18, 5) + circle(50, 13, 5) + circle(69, 18, 5) + circle(86, 29, 5)],
    collar(70, 38),
    BASE,
  ],
  K: [
    ["body", "M46 42V25H38V17H46V8H54V17H62V25H54V42z"],
    ["body", "M31 72C27 62 14 56 16 44C18 32 38 30 50 42C62 30 82 32 84 44C86 56 73 62 69 72z"],
    ["line", "M50 46V65M37 62C33 55 25 52 26 45M63 62C67 55 75 52 74 45"],
    collar(70, 38),
    BASE,
  ],
  // A rook on wheels.
  V: [
    ...DISC,
    ["ink", "M34 25h8v6h4v-6h8v6h4v-6h8v13l-5 4v12l7 3v6H32v-6l7-3V42l-5-4z"],
    ["hole", circle(39, 67, 10) + circle(61, 67, 10)],
    ["ink", circle(39, 67, 7.5) + circle(61, 67, 7.5)],
    ["hole", circle(39, 67, 2.6) + circle(61, 67, 2.6)],
  ],
  C: [
    ...DISC,
    ["ink", "M29 42L66 29L66 27L71 25L77 40L72 42L71 40L36 60C25 64 19 47 29 42zM46 58L26 67L29 72L51 67z"],
    ["hole", circle(51, 61, 15.5)],
    ["ink", circle(51, 61, 13)],
    ["hole", circle(51, 61, 9)],
    ["line", "M51 51V71M41 61H61M44 54L58 68M44 68L58 54"],
  ],
  // A horseshoe, which cannot be taken for the knight.
  H: [
    ...DISC,
    [
      "ink",
      "M29 74V67H33C18 46 29 23 50 23C71 23 82 46 67 67H71V74H57L55 68C69 52 63 35 50 35C37 35 31 52 45 68L43 74z",
    ],
    [
      "hole",
      [
        [35, 57],
        [32.5, 45.5],
        [38, 34],
        [62, 34],
        [67.5, 45.5],
        [65, 57],
      ]
        .map(([x, y]) => circle(x, y, 2))
        .join(""),
    ],
  ],
  // Stripes, which the style sheet turns the way that the soldier marches.
  O: [
    ["body", circle(50, 50, 33)],
    ["ring", circle(50, 50, 27.5)],
    ["stripe", "M50 30L65 43V52L50 39L35 52V43zM50 46L65 59V68L50 55L35 68V59z"],
  ],
};

/** @param {string} letter As in a FEN. */
export function pieceImage(letter) {
  const paths = SHAPES[letter.toUpperCase()].map(([paint, d]) => svg("path", { class: paint, d }));
  return svg("svg", { class: `art ${ownerOf(letter)}`, viewBox: "0 0 100 100", "aria-hidden": "true" }, ...paths);
}
