import fs from 'node:fs';
import path from 'node:path';
import type { Context } from '../cli/verb.ts';
import { type ErrorCode, hasErrorCode, KitError } from '../errors/errors.ts';
import { exceededJsonLimit } from '../json/limits.ts';
import { explainSyntaxError } from '../json/slips.ts';
import { decodeText } from '../text/encoding.ts';
import { withCommas } from '../text/wording.ts';
import { drain } from './byte-source.ts';

const DEFAULT_MAX_BYTES = 4 << 20;
const MAX_NESTING = 64;

export interface UserFileOptions {
  /** What a missing, oversized or malformed file counts as. */
  readonly code: ErrorCode;
  readonly maxBytes?: number;
  /** The call that named the file. A relative name starts at its folder, and `-` is its stdin. */
  readonly namedIn?: Context;
  /** Turns a looser kind of JSON, such as one with comments, into the strict kind. */
  readonly asJson?: (text: string) => string;
}

/** A small file that a person wrote, in whatever encoding it was saved. */
export function readUserText(file: string, options: UserFileOptions): string {
  return decodeText(readUserBytes(file, options));
}

export function readUserBytes(file: string, { code, maxBytes = DEFAULT_MAX_BYTES, namedIn }: UserFileOptions): Buffer {
  try {
    const chunks: Buffer[] = [];
    let size = 0;
    for (const chunk of chunksIn(file, namedIn)) {
      size += chunk.length;
      if (size > maxBytes)
        throw new KitError(code, `${labelOf(file)} is over the limit of ${withCommas(maxBytes)} bytes.`);
      chunks.push(Buffer.from(chunk));
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (hasErrorCode(error, 'ENOENT', 'ENOTDIR')) throw new KitError(code, `${file} does not exist.`);
    if (hasErrorCode(error, 'EISDIR')) throw new KitError(code, `${file} is a folder, not a file.`);
    throw error;
  }
}

export function readUserJson(file: string, options: UserFileOptions): unknown {
  const written = withoutFence(readUserText(file, options));
  const text = options.asJson?.(written) ?? written;
  if (text.trim() === '') throw new KitError(options.code, `${labelOf(file)} is empty; it should hold JSON.`);
  const excess = exceededJsonLimit(text, MAX_NESTING);
  if (excess) throw new KitError(options.code, `${labelOf(file)} ${excess}.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new KitError(options.code, `${labelOf(file)} is not valid JSON: ${explainSyntaxError(text, error)}.`);
  }
}

function* chunksIn(file: string, namedIn: Context | undefined): Generator<Buffer> {
  if (namedIn && file === '-') return yield* namedIn.io.stdin.chunks();
  const descriptor = fs.openSync(namedIn ? path.resolve(namedIn.surroundings.cwd, file) : file, 'r');
  try {
    yield* drain(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** JSON that a model wrote, or that was copied from a chat, comes in a Markdown fence. Line numbers stay as they are. */
function withoutFence(text: string): string {
  const opening = /^(\s*)```(?:json)?/i;
  return opening.test(text) ? text.replace(opening, '$1').trimEnd().replace(/```$/, '') : text;
}

export function labelOf(file: string): string {
  return file === '-' ? 'Standard input' : file;
}
