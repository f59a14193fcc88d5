// Playing: a clock that moves the search on.

import { byId, setText } from "./elements.js";

const MAX_DRAWS_PER_SECOND = 32;
const MILLISECONDS_PER_SECOND = 1000;
const MILLISECONDS_AT_A_SOLUTION = 1500;

export class Player {
  /** @type {number | undefined} */
  #timer;
  #speed;
  #advance;

  /**
   * @param {() => number} speed Each notch doubles the steps a second.
   * @param {(steps: number) => "end" | "solution" | "step"} advance Moves on so far at most, and says to what.
   */
  constructor(speed, advance) {
    this.#speed = speed;
    this.#advance = advance;
  }

  get isPlaying() {
    return this.#timer !== undefined;
  }

  /** @param {number} rest Milliseconds to wait first. */
  play(rest = 0) {
    const stepsPerSecond = 2 ** this.#speed();
    const stride = Math.ceil(stepsPerSecond / MAX_DRAWS_PER_SECOND);
    const tick = () => {
      const reached = this.#advance(stride);
      if (reached === "end") this.pause();
      else this.play(reached === "solution" ? MILLISECONDS_AT_A_SOLUTION : 0);
    };
    this.#timer = setTimeout(tick, rest + (MILLISECONDS_PER_SECOND * stride) / stepsPerSecond);
    setText("play", "Pause");
    byId("narration").setAttribute("aria-live", "off"); // a screen reader could not keep up
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    setText("play", "Play");
    byId("narration").setAttribute("aria-live", "polite");
  }
}
