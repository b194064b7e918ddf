// The exercises. The library judges what is legal, and each exercise what is asked for.

/** @import { Step } from "../api/types.js" */

/**
 * @typedef {object} Exercise
 * @property {string} fen
 * @property {string[]} [moves] Those that have been played already.
 * @property {string} task
 * @property {(step: Step) => boolean} solves
 * @property {string} hint A move that does.
 * @property {string} miss Said after any other.
 * @property {string} praise
 *
 * @typedef {{ title: string, piece: string, text: string, exercises: Exercise[] }} Lesson
 */

/** @param {string} uci */
const only = (uci) => ({ hint: uci, solves: (/** @type {Step} */ step) => step.uci === uci });
/** @param {string} ending */
const ends = (ending) => (/** @type {Step} */ step) => step.outcome?.ending === ending;

const SHUFFLE = {
  fen: "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB b - - 0 1",
  moves: ["c8d6", "d1c3", "d6c8", "c3d1", "c8d6", "d1c3", "d6c8"],
};

/** @type {Lesson[]} */
export const LESSONS = [
  {
    title: "The horse",
    piece: "H",
    text: "The horse lands where a knight would, but it does not jump. It takes one straight step, then one diagonal step outward. A piece on that first square, its leg, blocks both moves through it.",
    exercises: [
      {
        fen: "k5/6/6/1b4/2O1p1/2H3/6/K5 w",
        task: "A knight could take the bishop or the pawn. Take the one that your horse can reach.",
        ...only("c3e4"),
        miss: "That takes nothing. Pick up the horse to see where it can go.",
        praise: "Yes. Your own soldier stands on the leg towards the bishop.",
      },
      {
        fen: "1k4/6/6/6/6/3h2/V5/4K1 w",
        task: "Red’s horse checks your king. Stop it without moving the king.",
        ...only("a2d2"),
        miss: "That escapes, but there is another way: block the horse’s leg.",
        praise: "Yes. Unlike a knight’s, a horse’s check can be blocked.",
      },
    ],
  },
  {
    title: "The cannon",
    piece: "C",
    text: "The cannon moves like a rook. To capture, it must jump exactly one piece of either colour, the screen, and it takes the first piece beyond.",
    exercises: [
      {
        fen: "k5/2v3/6/6/2O3/6/6/b1C2K w",
        task: "Your cannon is in line with two Red pieces. Take the one that it can.",
        ...only("c1c7"),
        miss: "That takes nothing. Look for a screen to jump.",
        praise: "Yes. The soldier was the screen. The bishop had none, so it was safe.",
      },
      {
        fen: "k5/6/6/6/6/2N3/6/C4K w",
        task: "Give check with the cannon, without moving it.",
        hint: "c3a4",
        solves: (step) => Boolean(step.check),
        miss: "No check yet. The cannon needs a screen between it and the king.",
        praise: "Yes. Your knight is now the cannon’s screen.",
      },
    ],
  },
  {
    title: "The soldier",
    piece: "O",
    text: "The soldier moves and captures one step straight ahead. Once it stands across the river it may also step sideways. It never goes back, and never promotes.",
    exercises: [
      {
        fen: "k5/6/6/2pb2/2O3/6/6/5K w",
        task: "A pawn would take the bishop. Take what your soldier can.",
        ...only("c4c5"),
        miss: "A soldier captures as it moves: straight ahead.",
        praise: "Yes, and now it is across the river.",
      },
      {
        fen: "k5/6/6/2pb2/2O3/6/6/5K w",
        moves: ["c4c5", "a8b8"],
        task: "Now take the bishop.",
        ...only("c5d5"),
        miss: "Across the river, the soldier also steps sideways.",
        praise: "Yes. A soldier across the river guards three squares.",
      },
    ],
  },
  {
    title: "The race",
    piece: "K",
    text: "Checkmate wins, but so does bringing your king to the far rank, along the chequered line. It wins at once. The king still may not step onto an attacked square.",
    exercises: [
      {
        fen: "6/3K2/3h2/6/1b4/6/k5/6 w",
        task: "Red is one step from winning. Win first.",
        hint: "d7d8",
        solves: ends("race"),
        miss: "Then Red’s king steps home. Bring yours to rank 8.",
        praise: "You win the race. Red has no reply.",
      },
      {
        fen: "6/6/6/4K1/5V/6/1k4/6 w",
        task: "This time Red is ahead. Keep the king off rank 1 with your chariot, which is a rook.",
        ...only("f4f1"),
        miss: "Red’s king still steps home. Attack every square that it could reach.",
        praise: "Yes. The chariot guards the whole rank, and your own king is free to run.",
      },
    ],
  },
  {
    title: "Stalemate",
    piece: "Q",
    text: "A player with no legal move loses, in check or not. So stalemate is a win here, and not a draw.",
    exercises: [
      {
        fen: "k5/6/6/6/1Q4/6/6/5K w",
        task: "Win in one move, without giving check.",
        hint: "b4b6",
        solves: ends("stalemate"),
        miss: "Red can still move. Take all three squares from the king.",
        praise: "Red has no move, and loses.",
      },
    ],
  },
  {
    title: "Repetition",
    piece: "N",
    text: "Whoever makes a position occur for the third time loses, even when escaping checks. The only draw is fifty moves each with no capture and no pawn move.",
    exercises: [
      {
        ...SHUFFLE,
        task: "The knights have gone out and back twice. Bring yours home again, and see what happens.",
        hint: "c3d1",
        solves: ends("repetition"),
        miss: "That is safe. Just this once, play the knight to d1.",
        praise: "That is the third time, so you lose. In a game you are warned first.",
      },
      {
        ...SHUFFLE,
        task: "Now play on without losing.",
        hint: "e2e3",
        solves: (step) => !step.outcome,
        miss: "That is the repetition again. Its square has a red cross.",
        praise: "Yes. Any other move goes on with the game.",
      },
    ],
  },
];
