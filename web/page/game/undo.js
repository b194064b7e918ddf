// Undo and redo.

const MAX_STEPS = 500;

/** @template State */
export class UndoStack {
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @param {State} before The state before an edit. */
  push(before) {
    this.#past = [...this.#past, before].slice(-MAX_STEPS);
    this.#future = [];
  }

  /** @param {State} current */
  undo(current) {
    if (this.canUndo) this.#future.push(current);
    return this.#past.pop();
  }

  /** @param {State} current */
  redo(current) {
    if (this.canRedo) this.#past.push(current);
    return this.#future.pop();
  }
}
