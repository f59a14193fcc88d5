// Playing: a clock that moves the search on.

import { byId, setText } from "./elements.js";

const MOST_DRAWS_A_SECOND = 32;
const MILLISECONDS_A_SECOND = 1000;

export class Player {
  /** @type {number | undefined} */
  #timer;
  #speed;
  #advance;

  /**
   * @param {() => number} speed Each notch doubles the steps a second.
   * @param {(steps: number) => boolean} advance It returns whether there are more.
   */
  constructor(speed, advance) {
    this.#speed = speed;
    this.#advance = advance;
  }

  get isPlaying() {
    return this.#timer !== undefined;
  }

  play() {
    const stepsASecond = 2 ** this.#speed();
    const stride = Math.ceil(stepsASecond / MOST_DRAWS_A_SECOND);
    const tick = () => (this.#advance(stride) ? this.play() : this.pause());
    this.#timer = setTimeout(tick, (MILLISECONDS_A_SECOND * stride) / stepsASecond);
    setText("play", "Pause");
    byId("speech").setAttribute("aria-live", "off"); // a screen reader could not keep up
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    setText("play", "Play");
    byId("speech").setAttribute("aria-live", "polite");
  }
}
