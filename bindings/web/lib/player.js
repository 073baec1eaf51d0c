/** @import { Title } from './title.js' */
/** @import { Phase, Values } from './types.js' */

/** Seconds in which `glide` covers about two thirds of its way. */
const GLIDE = 0.08;
/** A longer delay makes `setTimeout` fire at once. */
const LONGEST_DELAY = 2 ** 31 - 1;

/**
 * Shows a title on a canvas by a clock, and draws only while the picture is seen and changing.
 *
 * The promise of a cue resolves when it has played out, or when a later cue skips or reverses it.
 */
export class Player {
  /** Seconds from the end of the entrance until it plays out by itself. */
  hold = Infinity;
  /** Whether `play` repeats the timeline as it is written, in place of holding. */
  loop = false;
  /** Whether nothing may move: each cue is finished at once, and loops stand still. */
  isReduced = false;
  /** Whether anybody can see the canvas. */
  isSeen = true;
  /** The time of the last cue, which the clock must not go back before. */
  lastCue = -Infinity;

  #context;
  #listener;
  /** @type {Title | undefined} */
  #title;
  /** While it is on air: when it started, and when its entrance ends. @type {{ start: number, entered: number } | undefined} */
  #take;
  /** A loop that is cued to leave finishes its round. @type {{ start: number, end: number } | undefined} */
  #lastRound;
  /** A time of the timeline that is shown in place of the cues. @type {{ time: number, target: number, at: number } | undefined} */
  #sought;
  #settlesAt = -Infinity;
  /** The promises of the cues that are still playing. @type {{ until: number, resolve: () => void }[]} */
  #waiting = [];
  /** @type {Phase} */
  #reported = 'off';
  /** The clock's time while it stands. @type {number | undefined} */
  #fixed;
  #lost = 0;
  #request = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isIntact = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{ onError: (error: unknown) => void, onPhase?: (phase: Phase) => void }} listener
   */
  constructor(canvas, listener) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    this.#listener = listener;
    canvas.addEventListener('contextrestored', () => {
      this.#isIntact = false;
      this.refresh();
    });
  }

  get title() {
    return this.#title;
  }

  /** The clock, in seconds. */
  get now() {
    return this.#fixed ?? performance.now() / 1000 - this.#lost;
  }

  get isPaused() {
    return this.#fixed !== undefined;
  }

  /** Whether it has been played in, and not yet cued to leave. */
  get isOnAir() {
    return this.#take !== undefined;
  }

  /** @returns {Phase} */
  get phase() {
    return this.#phaseAt(this.now);
  }

  /** The time that is sought, or else the seconds since it started. A loop counts each round from 0. */
  get time() {
    return this.#timelineAt(this.now) ?? (this.#take ? this.now - this.#take.start : 0);
  }

  /**
   * Takes a title over, at the point that the one before had reached, and disposes of that one.
   *
   * @param {Title | undefined} title
   * @param {number} [time] The seconds of this title to go on from, in place of that point.
   */
  attach(title, time) {
    this.#title?.dispose();
    this.#title = title;
    if (title && this.#take) {
      const { now } = this;
      if (time !== undefined) this.#take.start = now - time;
      title.play(this.#take.start);
      // One that has entered stays so, though this title's entrance be longer.
      if (time === undefined && now >= this.#take.entered && title.settlesAt > now) {
        this.#take.start -= title.settlesAt - now;
        title.skip(now);
      }
    }
    if (!title) this.#context.canvas.width = 0;
    this.refresh();
  }

  play({ skip = false } = {}) {
    return this.#cue((title, now) => {
      this.#sought = this.#lastRound = undefined;
      if (!this.#take) {
        title.play(now);
        this.#take = { start: now, entered: Math.max(now, title.settlesAt) };
      }
      if (!skip && !this.isReduced) return Math.max(title.settlesAt, this.#take.entered);
      title.skip(now);
      const rest = Math.max(0, this.#take.entered - now);
      this.#take = { start: this.#take.start - rest, entered: Math.min(this.#take.entered, now) };
      return now;
    });
  }

  stop({ skip = false } = {}) {
    return this.#cue((title, now) => this.#stopAt(title, now, skip));
  }

  /**
   * Resolves once the values are taken, with the promise of the cue.
   *
   * @param {Values} values
   */
  async update(values, { skip = false } = {}) {
    const title = this.#title;
    if (!title) return { settled: Promise.resolve() };
    this.#leaveIfDue(this.now);
    if (skip || this.isReduced || this.#timelineAt(this.now) !== undefined) {
      await title.setVariables(values);
      this.lastCue = this.now;
      this.refresh();
      return { settled: Promise.resolve() };
    }
    await title.update(this.now, values);
    return { settled: this.#cue((shown) => shown.settlesAt) };
  }

  /** Takes it off air at once, and forgets all cues. */
  reset() {
    this.#title?.reset();
    this.#take = this.#lastRound = this.#sought = undefined;
    this.#settlesAt = this.lastCue = -Infinity;
    this.refresh();
  }

  /**
   * Shows a time of the timeline, until the next `play` or `stop`.
   *
   * @param {number} time
   */
  seek(time, { glide = false } = {}) {
    const target = Math.min(Math.max(time, 0), this.#title?.duration ?? 0);
    const from = glide ? this.#timelineAt(this.now) : undefined;
    this.#title?.reset();
    this.#take = this.#lastRound = undefined;
    this.#settlesAt = -Infinity;
    this.#sought = { time: from ?? target, target, at: this.now };
    this.refresh();
  }

  /**
   * Stops the clock, at its own time or at another.
   *
   * @param {number} time
   */
  pause(time = this.now) {
    this.#fixed = time;
    this.refresh();
  }

  resume() {
    this.#lost = performance.now() / 1000 - this.now;
    this.#fixed = undefined;
    this.refresh();
  }

  /** Draws now, and goes on while there is a need. Call it after any change to the fields or the title. */
  refresh(now = this.now) {
    cancelAnimationFrame(this.#request);
    clearTimeout(this.#timer);
    try {
      this.#leaveIfDue(now);
      if (this.#title && this.isSeen && this.#draw(this.#title, now) && !this.isPaused) {
        // The frame's own time is evenly spaced, which the time of its callback is not.
        this.#request = requestAnimationFrame((stamp) => this.refresh(Math.max(now, stamp / 1000 - this.#lost)));
      }
    } catch (error) {
      this.attach(undefined);
      this.#listener.onError(error);
      return;
    }
    // Promises and phases do not wait for frames, of which a hidden page gets none.
    const entered = this.#take?.entered ?? Infinity;
    const times = [entered, entered + this.hold, this.#settlesAt, ...this.#waiting.map(({ until }) => until)];
    const next = Math.min(...times.filter((time) => time > now));
    if (this.#title && !this.isPaused && next < Infinity) {
      this.#timer = setTimeout(() => this.refresh(), Math.min(Math.ceil((next - this.now) * 1000), LONGEST_DELAY));
    }
    this.#settle(now >= this.#settlesAt || !this.#title ? Infinity : now);
    const phase = this.#phaseAt(now);
    if (phase !== this.#reported) {
      this.#reported = phase;
      this.#listener.onPhase?.(phase);
    }
  }

  /**
   * @param {(title: Title, now: number) => number} give Gives the cue, and says when it will have played out.
   * @returns {Promise<void>}
   */
  #cue(give) {
    if (!this.#title) return Promise.resolve();
    const { now } = this;
    this.#leaveIfDue(now);
    const wasOnAir = this.isOnAir;
    this.#settlesAt = give(this.#title, now);
    this.lastCue = now;
    if (this.isOnAir !== wasOnAir) this.#settle(Infinity);
    return new Promise((resolve) => {
      this.#waiting.push({ until: this.#settlesAt, resolve });
      this.refresh(now);
    });
  }

  /** @param {number} time Resolves the cues that end by then. */
  #settle(time) {
    for (const { until, resolve } of this.#waiting) if (until <= time) resolve();
    this.#waiting = this.#waiting.filter(({ until }) => until > time);
  }

  /** @param {number} now */
  #leaveIfDue(now) {
    const due = this.#take && !this.loop ? this.#take.entered + this.hold : Infinity;
    if (!this.#title || now < due) return;
    this.#settle(Infinity);
    this.#settlesAt = this.#stopAt(this.#title, due, false);
    this.lastCue = due;
  }

  /**
   * @param {Title} title
   * @param {number} time
   * @param {boolean} skip
   */
  #stopAt(title, time, skip) {
    const take = this.#take;
    this.#take = this.#sought = undefined;
    title.stop(time);
    if (skip || this.isReduced) {
      this.#lastRound = undefined;
      title.skip(time);
    } else if (take && this.loop) {
      title.skip(time);
      this.#lastRound = { start: take.start, end: time + title.duration - ((time - take.start) % title.duration) };
    }
    return Math.max(title.settlesAt, this.#lastRound?.end ?? time);
  }

  /**
   * The time of the timeline to show, unless the cues decide.
   *
   * @param {number} now
   */
  #timelineAt(now) {
    if (this.#sought) {
      const { time, target, at } = this.#sought;
      const left = (time - target) * Math.exp(-Math.max(0, now - at) / GLIDE);
      return Math.abs(left) < 1e-3 ? target : target + left;
    }
    if (!this.#title || this.isReduced) return undefined;
    const round = this.#lastRound && now < this.#lastRound.end ? this.#lastRound : this.loop && this.#take;
    return round ? Math.max(0, now - round.start) % this.#title.duration || 0 : undefined;
  }

  /**
   * @param {number} now
   * @returns {Phase}
   */
  #phaseAt(now) {
    if (!this.#title) return 'off';
    if (this.#sought) return 'holding';
    if (this.#take) return now < this.#take.entered ? 'entering' : 'holding';
    return now < this.#settlesAt && this.#lastRound ? 'exiting' : this.#title.phase(now);
  }

  /**
   * Says whether later frames differ.
   *
   * @param {Title} title
   * @param {number} now
   */
  #draw(title, now) {
    const time = this.#timelineAt(now);
    (time === undefined ? title.renderLive(now) : title.render(time)).drawTo(this.#context, { untouched: this.#isIntact });
    this.#isIntact = true;
    if (this.#sought) return time !== this.#sought.target;
    return !this.isReduced && (time !== undefined || !title.isStill(now));
  }
}
