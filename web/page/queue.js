// Work that runs one piece after another, in the order in which it was asked for.

export class Queue {
  #drained;
  #waiting = 0;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {() => void} drained Is called whenever the last piece has ended, well or not. */
  constructor(drained) {
    this.#drained = drained;
  }

  get busy() {
    return this.#waiting > 0;
  }

  /** @param {() => unknown} work */
  async add(work) {
    this.#waiting++;
    const done = this.#last.then(work);
    this.#last = done.catch(() => {});
    try {
      await done;
    } finally {
      if (--this.#waiting === 0) this.#drained();
    }
  }
}
