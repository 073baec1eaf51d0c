// Undo and redo. All changes of one gesture, such as a drag or a burst of typing, are one step.

const MOST_STEPS = 500;

/**
 * @template State, Place
 * @typedef {{ state: State, before: Place, after: Place }} Step `state` is the one on the step's other side.
 */

/**
 * @template State
 * @template Place Where the user was, to which an undo or a redo goes back.
 */
export class History {
  /** @type {Step<State, Place>[]} */
  #past = [];
  /** @type {Step<State, Place>[]} */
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

  /**
   * @param {State} state
   * @param {Place} place
   */
  record(state, place) {
    if (!this.#isInGesture)
      this.#past = [...this.#past.slice(1 - MOST_STEPS), { state: this.present, before: place, after: place }];
    this.#isInGesture = true;
    this.#future = [];
    this.present = state;
  }

  /** @param {Place} place */
  endGesture(place) {
    if (this.#isInGesture) this.#past[this.#past.length - 1].after = place;
    this.#isInGesture = false;
  }

  undo() {
    return this.#step(this.#past, this.#future)?.before;
  }

  redo() {
    return this.#step(this.#future, this.#past)?.after;
  }

  /**
   * @param {Step<State, Place>[]} from
   * @param {Step<State, Place>[]} to
   */
  #step(from, to) {
    const step = from.pop();
    if (!step) return undefined;
    to.push({ ...step, state: this.present });
    this.present = step.state;
    this.#isInGesture = false;
    return step;
  }
}
