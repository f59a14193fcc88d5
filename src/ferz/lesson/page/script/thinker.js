// Long work in short slices, so that the page always answers a click.

/**
 * @template T
 * @typedef {Generator<undefined, T, undefined>} Thought Work that pauses often, and returns its result.
 */

const MILLISECONDS_PER_SLICE = 15;

export class Thinker {
  /** @type {number | undefined} */
  #timer;

  /**
   * Drop any earlier thought for this one. A short one is over before this returns.
   * @param {Thought<void>} thought
   */
  start(thought) {
    this.stop();
    const until = performance.now() + MILLISECONDS_PER_SLICE;
    while (!thought.next().done) {
      if (performance.now() < until) continue;
      this.#timer = setTimeout(() => this.start(thought));
      return;
    }
  }

  stop() {
    clearTimeout(this.#timer);
  }
}
