import fs from 'node:fs';
import { PRIVATE_FILE, withPath } from '../files/atomic-write.ts';
import { chainHash, HASH_CLOSING, HASH_LENGTH, HASH_OPENING, type LedgerEnd } from './chain.ts';

const BUFFER_BYTES = 1 << 18;
const MAX_BYTES_PER_UTF16_UNIT = 3;
const LINE_ENDING = `${HASH_CLOSING}\n`;

/** Appends after a committed end, dropping any tail beyond it. Nothing counts until a sealed head names the new end. */
export class LedgerWriter {
  readonly #file: string;
  readonly #descriptor: number;
  readonly #onWritten: ((bytes: Buffer) => void) | undefined;
  #buffer = Buffer.allocUnsafe(BUFFER_BYTES);
  #buffered = 0;
  #records: number;
  #flushedBytes: number;
  #hash: string;

  constructor(file: string, after: LedgerEnd, onWritten?: (bytes: Buffer) => void) {
    this.#file = file;
    this.#descriptor = fs.openSync(file, fs.constants.O_WRONLY | fs.constants.O_CREAT, PRIVATE_FILE);
    this.#onWritten = onWritten;
    this.#records = after.records;
    this.#flushedBytes = after.bytes;
    this.#hash = after.hash;
    if (fs.fstatSync(this.#descriptor).size > after.bytes) fs.ftruncateSync(this.#descriptor, after.bytes);
  }

  get records(): number {
    return this.#records;
  }

  /** `content` has at least one field, and none named `seq` or `hash`. Returns the record's `seq`. */
  append(content: object): number {
    const json = JSON.stringify(content);
    const opening = `{"seq":${++this.#records}`;
    this.#makeRoom(opening.length + json.length * MAX_BYTES_PER_UTF16_UNIT + 2 * HASH_LENGTH);

    // The content's own braces are overwritten in place: cutting them off would copy a large string again.
    const buffer = this.#buffer;
    const start = this.#buffered;
    const contentStart = start + buffer.write(opening, start, 'latin1');
    const contentEnd = contentStart + buffer.write(json, contentStart) - '}'.length;
    buffer.write(',', contentStart, 'latin1');
    const hashStart = contentEnd + buffer.write(HASH_OPENING, contentEnd, 'latin1');
    this.#hash = chainHash(this.#hash, buffer.subarray(start, hashStart));
    this.#buffered = hashStart + buffer.write(this.#hash + LINE_ENDING, hashStart, 'latin1');
    return this.#records;
  }

  /** Leaves the numbers below `seq` unused, so that the next record gets that one. */
  skipTo(seq: number): void {
    this.#records = Math.max(this.#records, seq - 1);
  }

  /** Makes all records readable from the file. */
  flush(): LedgerEnd {
    const bytes = this.#buffer.subarray(0, this.#buffered);
    try {
      for (let done = 0; done < bytes.length; ) {
        done += fs.writeSync(this.#descriptor, bytes, done, bytes.length - done, this.#flushedBytes + done);
      }
    } catch (error) {
      throw withPath(error, this.#file);
    }
    this.#onWritten?.(bytes);
    this.#flushedBytes += bytes.length;
    this.#buffered = 0;
    return { records: this.#records, bytes: this.#flushedBytes, hash: this.#hash };
  }

  /** Puts all records on disk, as must be done before a head names them. */
  sync(): LedgerEnd {
    const end = this.flush();
    fs.fsyncSync(this.#descriptor);
    return end;
  }

  close(): void {
    fs.closeSync(this.#descriptor);
  }

  #makeRoom(bytes: number): void {
    if (this.#buffered + bytes <= this.#buffer.length) return;
    this.flush();
    if (bytes > this.#buffer.length) this.#buffer = Buffer.allocUnsafe(bytes);
  }
}
