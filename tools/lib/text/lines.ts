const NEWLINE = 10;

export interface Line {
  /** Without the newline, and valid until the next line. `undefined` for a line over the cap. */
  readonly bytes: Buffer | undefined;
  /** With the newline. */
  readonly size: number;
  /** False for a last line that has no newline. */
  readonly terminated: boolean;
}

/** Splits a stream into lines. A line over `maxBytes` is passed over without being kept in memory. */
export function* linesOf(chunks: Iterable<Buffer>, maxBytes: number): Generator<Line> {
  let carried: Buffer[] = [];
  let carriedSize = 0;
  const complete = (last: Buffer): Buffer | undefined => {
    if (carriedSize + last.length > maxBytes) return undefined;
    return carriedSize === 0 ? last : Buffer.concat([...carried, last]);
  };
  for (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      yield { bytes: complete(chunk.subarray(start, end)), size: carriedSize + end - start + 1, terminated: true };
      if (carriedSize > 0) [carried, carriedSize] = [[], 0];
      start = end + 1;
    }
    carriedSize += chunk.length - start;
    if (carriedSize > maxBytes) carried = [];
    else if (start < chunk.length) carried.push(Buffer.from(chunk.subarray(start)));
  }
  if (carriedSize > 0) yield { bytes: complete(Buffer.alloc(0)), size: carriedSize, terminated: false };
}

/**
 * For chunks that arrive as events. A last line without a newline was cut off, and is not passed on. A line over
 * `cap.maxBytes` is not kept in memory, and `cap.onExcess` is called in its place.
 */
export function lineByLine(
  onLine: (line: string) => void,
  cap: { readonly maxBytes: number; onExcess(): void } = { maxBytes: Infinity, onExcess() {} },
): (chunk: Buffer) => void {
  let parts: Buffer[] = [];
  let size = 0;
  const add = (part: Buffer): void => {
    size += part.length;
    if (size <= cap.maxBytes) parts.push(Buffer.from(part));
  };
  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      if (size <= cap.maxBytes) onLine(Buffer.concat(parts).toString());
      else cap.onExcess();
      [parts, size, start] = [[], 0, end + 1];
    }
    add(chunk.subarray(start));
  };
}
