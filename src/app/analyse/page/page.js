// Steps through the games on the page. Each position is a button in the move list, and its data is drawn as SVG.

const FILES = 6;
const RANKS = 8;
/** The side of a square, in the board's units. */
const SIZE = 100;

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function draw(parent, name, attributes) {
  const shape = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, String(value));
  return parent.appendChild(shape);
}

/**
 * Draws the position that a button stands for.
 * @param {Element} board
 * @param {DOMStringMap} data
 * @param {boolean} flipped
 */
function drawBoard(board, { fen = "", move = "", check = "", better = "" }, flipped) {
  /** @param {string} square */
  const corner = (square) => {
    const [file, rank] = ["abcdef".indexOf(square[0]), Number(square[1]) - 1];
    return { x: SIZE * (flipped ? FILES - 1 - file : file), y: SIZE * (flipped ? rank : RANKS - 1 - rank) };
  };
  const rows = fen
    .split(" ")[0]
    .replace(/\d/g, (count) => ".".repeat(Number(count)))
    .split("/");
  const squares = rows.flatMap((row, down) =>
    [...row].map((letter, file) => ({ letter, name: "abcdef"[file] + (RANKS - down), dark: (file + down) % 2 === 0 })),
  );

  board.replaceChildren();
  board.setAttribute("aria-label", fen);
  for (const { name, dark } of squares) {
    const { x, y } = corner(name);
    const area = { x, y, width: SIZE, height: SIZE };
    draw(board, "rect", { ...area, class: dark ? "dark" : "light" });
    if (move.includes(name)) draw(board, "rect", { ...area, class: "last" });
    if (check === name) draw(board, "rect", { ...area, class: "check" });
    if (name[0] === "a") draw(board, "text", { x: -15, y: y + 58 }).textContent = name[1];
    if (name[1] === "1") draw(board, "text", { x: x + SIZE / 2, y: RANKS * SIZE + 24 }).textContent = name[0];
  }
  draw(board, "path", { class: "river", d: `M0,${(RANKS * SIZE) / 2} h${FILES * SIZE}` });
  for (const { name, letter } of squares.filter((square) => square.letter !== ".")) {
    const kind = letter.toUpperCase();
    draw(board, "use", { ...corner(name), href: `#${kind}`, class: letter === kind ? "white" : "red" });
  }
  if (better) {
    const [from, to] = [better.slice(0, 2), better.slice(2, 4)].map(corner);
    draw(board, "path", {
      class: "better",
      d: `M${from.x + SIZE / 2},${from.y + SIZE / 2} l${to.x - from.x},${to.y - from.y}`,
    });
  }
}

/**
 * Brings a game to life, and returns the function that takes its keys.
 * @param {HTMLElement} section
 */
function setUp(section) {
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (section.querySelector(selector));
  const [list, graph] = [part(".moves"), part(".graph")];
  const positions = [...list.querySelectorAll("button")];
  const last = positions.length - 1;
  let current = 0;
  let flipped = false;

  /** @param {number} ply */
  function show(ply) {
    positions[current].removeAttribute("aria-current");
    current = Math.max(0, Math.min(ply, last));
    const button = positions[current];
    button.setAttribute("aria-current", "step");
    list.scrollTop = button.offsetTop - list.clientHeight / 2;
    drawBoard(part(".board"), button.dataset, flipped);
    part(".cursor").setAttribute("d", `M${current},0 v1000`);
    part("output").textContent = button.dataset.eval ?? "";
  }

  /**
   * @param {string} key
   * @returns {boolean} whether the key means anything
   */
  function press(key) {
    const ply = new Map(
      Object.entries({ Home: 0, ArrowLeft: current - 1, ArrowRight: current + 1, End: last, f: current }),
    ).get(key);
    if (key === "f") flipped = !flipped;
    if (ply !== undefined) show(ply);
    return ply !== undefined;
  }

  positions.forEach((button, ply) => button.addEventListener("click", () => show(ply)));
  for (const button of part("nav").querySelectorAll("button")) {
    button.addEventListener("click", () => press(button.dataset.key ?? ""));
  }
  graph.addEventListener("click", (event) => {
    const { left, width } = graph.getBoundingClientRect();
    show(Math.round(((event.clientX - left) / width) * last));
  });
  show(0);
  return press;
}

const games = [...document.querySelectorAll("section")].map((section) => ({ section, press: setUp(section) }));

// The keys go to the game that fills most of the window.
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const heights = games.map(({ section }) => {
    const { top, bottom } = section.getBoundingClientRect();
    return Math.min(bottom, window.innerHeight) - Math.max(top, 0);
  });
  if (games[heights.indexOf(Math.max(...heights))]?.press(event.key)) event.preventDefault();
});
