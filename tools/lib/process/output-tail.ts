/** Keeps the last bytes of a stream, where a failure or a result is, and counts the earlier ones. */
export class OutputTail {
  readonly #limit: number;
  readonly #chunks: Buffer[] = [];
  #heldBytes = 0;
  #totalBytes = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  add(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#heldBytes += chunk.length;
    this.#totalBytes += chunk.length;
    for (let first = this.#chunks[0]; first && this.#heldBytes - first.length >= this.#limit; first = this.#chunks[0]) {
      this.#heldBytes -= first.length;
      this.#chunks.shift();
    }
  }

  /** After a cut it starts at a whole line: the end of a secret would no longer be recognised as one. */
  finish(): { readonly text: string; readonly omittedBytes: number } {
    let kept = Buffer.concat(this.#chunks).subarray(Math.max(0, this.#heldBytes - this.#limit));
    if (kept.length < this.#totalBytes) kept = kept.subarray(kept.indexOf('\n') + 1 || kept.length);
    return { text: kept.toString(), omittedBytes: this.#totalBytes - kept.length };
  }
}
