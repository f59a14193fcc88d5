// Playing: a clock that moves the search on.

import { byId, setText } from "./elements.js";

const MAX_DRAWS_PER_SECOND = 32;
const MILLISECONDS_PER_SECOND = 1000;

export class Player {
  /** @type {number | undefined} */
  #timer;
  #speed;
  #advance;

  /**
   * @param {() => number} speed Each notch doubles the steps a second.
   * @param {(steps: number) => boolean} advance Moves on by some steps, and returns whether there are more.
   */
  constructor(speed, advance) {
    this.#speed = speed;
    this.#advance = advance;
  }

  get isPlaying() {
    return this.#timer !== undefined;
  }

  play() {
    const stepsPerSecond = 2 ** this.#speed();
    const stride = Math.ceil(stepsPerSecond / MAX_DRAWS_PER_SECOND);
    const tick = () => (this.#advance(stride) ? this.play() : this.pause());
    this.#timer = setTimeout(tick, (MILLISECONDS_PER_SECOND * stride) / stepsPerSecond);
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
