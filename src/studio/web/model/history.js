// Undo and redo. All changes of one gesture, such as a drag or a burst of typing, are one step.

const MOST_STEPS = 500;

/** @template State */
export class History {
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  #isInGesture = false;

  /** @param {State} present */
  constructor(present) {
    this.present = present;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @param {State} state */
  record(state) {
    if (!this.#isInGesture) this.#past = [...this.#past.slice(1 - MOST_STEPS), this.present];
    this.#isInGesture = true;
    this.#future = [];
    this.present = state;
  }

  endGesture() {
    this.#isInGesture = false;
  }

  undo() {
    this.#step(this.#past, this.#future);
  }

  redo() {
    this.#step(this.#future, this.#past);
  }

  /**
   * @param {State[]} from
   * @param {State[]} to
   */
  #step(from, to) {
    const state = from.pop();
    if (state === undefined) return;
    to.push(this.present);
    this.present = state;
    this.endGesture();
  }
}
