import { readFileSync } from 'node:fs';
import path from 'node:path';
import { KitError, unlessMissing } from '../errors/errors.ts';
import { writeFileAtomic } from '../files/atomic-write.ts';
import { asInteger, asObject, type JsonObject, tryParseJson } from '../json/json.ts';
import { sha256 } from './sha256.ts';

export interface StoredFormat {
  /** Such as `handoff-kit.manifest`. */
  readonly format: string;
  readonly version: number;
}

export type Sealed<Content> = Content & StoredFormat & { readonly seal: string };

const SEAL_OPENING = ',\n  "seal": "';
const SEAL_CLOSING = '"\n}\n';
const SEAL_LENGTH = 64;

/** JSON whose last field is the SHA-256 of every byte before that hash, so that any changed byte shows. */
export function sealJson(stored: StoredFormat, content: object): string {
  const covered = upToSeal(stored, content);
  return `${covered}${sha256(covered)}${SEAL_CLOSING}`;
}

/** The seal that `writeSealed` would give it. */
export function sealOf(stored: StoredFormat, content: object): string {
  return sha256(upToSeal(stored, content));
}

function upToSeal({ format, version }: StoredFormat, content: object): string {
  const json = JSON.stringify({ format, version, ...content, seal: undefined }, undefined, 2);
  return `${json.slice(0, -'\n}'.length)}${SEAL_OPENING}`;
}

export function writeSealed(file: string, stored: StoredFormat, content: object): void {
  writeFileAtomic(file, sealJson(stored, content));
}

/** `undefined` where there is no such file. An intact seal vouches for the shape, so `Content` is not checked. */
export function readSealed<Content>(file: string, stored: StoredFormat): Sealed<Content> | undefined {
  const bytes = unlessMissing(() => readFileSync(file));
  return bytes && parseSealed(bytes, file, stored);
}

/** `file` says where the bytes are from. */
export function parseSealed<Content>(bytes: Buffer, file: string, stored: StoredFormat): Sealed<Content> {
  if (!sealHolds(bytes)) {
    const cause = differsOnlyInLineEndings(bytes, sealHolds) ? LINE_ENDINGS_DIFFER : 'it does not match its seal';
    const newer = describeNewerVersion(asObject(tryParseJson(bytes.toString())), stored);
    throw corrupt(file, newer ? `${cause}, and ${newer}` : cause);
  }
  const content: JsonObject = JSON.parse(bytes.toString());
  const newer = describeNewerVersion(content, stored);
  if (content.format !== stored.format) throw corrupt(file, `it is not a ${stored.format} file`);
  if (newer) throw new KitError('newer_version', `${file}: ${newer}. Update Handoff Kit to read it.`, { file });
  return content as Sealed<Content>;
}

export const LINE_ENDINGS_DIFFER = 'only its line endings differ (CRLF for LF, as git or an editor may convert them)';

export function differsOnlyInLineEndings(bytes: Buffer, isIntact: (bytes: Buffer) => boolean): boolean {
  return bytes.includes('\r\n') && isIntact(Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'));
}

/** `record` is the number of the first bad record, in a ledger. */
export function corrupt(file: string, reason: string, record?: number): KitError {
  return new KitError('corrupt', `${file} is damaged: ${reason}.`, { file, reason, record });
}

export function isCorrupt(error: unknown): error is KitError & { readonly code: 'corrupt' } {
  return error instanceof KitError && error.code === 'corrupt';
}

/** An error about damage, ending with the command that mends it. Any other error is left as it is. */
export function withCure<Thrown>(error: Thrown, command: () => string): Thrown | KitError {
  if (!isCorrupt(error) || 'cure' in error.details) return error;
  const cure = command();
  return new KitError('corrupt', `${error.message} ${cureSentence(cure)}`, { ...error.details, cure });
}

export function cureSentence(command: string): string {
  return `To mend it, run: ${command}`;
}

/** The read's result, or `undefined` where it meets damage. */
export function unlessCorrupt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isCorrupt(error)) return undefined;
    throw error;
  }
}

/** The damage that the read meets, if any. */
export function damageMetBy(read: () => unknown): KitError | undefined {
  try {
    read();
    return undefined;
  } catch (error) {
    if (isCorrupt(error)) return error;
    throw error;
  }
}

/** `head.json: it is missing`. */
export function describeDamage({ details }: KitError): string {
  return `${path.basename(String(details.file))}: ${details.reason}`;
}

function sealHolds(bytes: Buffer): boolean {
  const sealStart = bytes.length - SEAL_CLOSING.length - SEAL_LENGTH;
  return sealStart > 0 && bytes.toString('latin1', sealStart) === sha256(bytes.subarray(0, sealStart)) + SEAL_CLOSING;
}

function describeNewerVersion(content: JsonObject, { format, version }: StoredFormat): string | undefined {
  const found = asInteger(content.version) ?? version;
  return found > version
    ? `it is ${format} version ${found}, newer than version ${version} of this release`
    : undefined;
}
