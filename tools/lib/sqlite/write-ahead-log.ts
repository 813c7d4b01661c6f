// Just enough of the format of a `-wal` file to tell whether SQLite will accept it.
import fs from 'node:fs';
import { type ByteSource, readRange, withFile } from '../files/byte-source.ts';

const HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
/** Its lowest bit, which is left out here, gives the byte order of the checksums. */
const MAGIC = 0x377f0682;

type Checksum = readonly [number, number];

/** Whether a whole transaction is in it. As for SQLite, a frame counts only if it and all before it are sound. */
export function holdsCommit(walFile: string): boolean {
  return fs.existsSync(walFile) && withFile(walFile, hasSoundCommit);
}

function hasSoundCommit(wal: ByteSource): boolean {
  const header = readRange(wal, 0, HEADER_BYTES);
  if (header.length < HEADER_BYTES || (header.readUInt32BE(0) & ~1) !== MAGIC) return false;
  const isBigEndian = (header.readUInt32BE(0) & 1) === 1;
  let sum = addUp([0, 0], header.subarray(0, 24), isBigEndian);
  if (!isStoredAt(header, 24, sum)) return false;

  const frameBytes = FRAME_HEADER_BYTES + header.readUInt32BE(8);
  const salt = header.subarray(16, 24);
  for (let at = HEADER_BYTES; ; at += frameBytes) {
    const frame = readRange(wal, at, at + frameBytes);
    if (frame.length < frameBytes || !frame.subarray(8, 16).equals(salt)) return false;
    sum = addUp(addUp(sum, frame.subarray(0, 8), isBigEndian), frame.subarray(FRAME_HEADER_BYTES), isBigEndian);
    if (!isStoredAt(frame, 16, sum)) return false;
    const isCommit = frame.readUInt32BE(4) !== 0;
    if (isCommit) return true;
  }
}

function addUp([first, second]: Checksum, bytes: Buffer, isBigEndian: boolean): Checksum {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at + 8 <= bytes.length; at += 8) {
    first = (first + words.getUint32(at, !isBigEndian) + second) >>> 0;
    second = (second + words.getUint32(at + 4, !isBigEndian) + first) >>> 0;
  }
  return [first, second];
}

function isStoredAt(bytes: Buffer, at: number, [first, second]: Checksum): boolean {
  return bytes.readUInt32BE(at) === first && bytes.readUInt32BE(at + 4) === second;
}
