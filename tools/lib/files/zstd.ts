import { statSync, writeFileSync } from 'node:fs';
import { KitError } from '../errors/errors.ts';
import { currentSurroundings, type Surroundings } from '../places/user-folders.ts';
import { findProgram } from '../process/find-program.ts';
import { runProcessSync } from '../process/run-sync.ts';
import { nodeZlib } from '../process/slow-builtins.ts';
import { type ByteSource, readRange, spoolFrom } from './byte-source.ts';

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
/** `node:zlib` holds a whole frame in memory, so above this size the program is preferred. */
const LARGE_FILE_BYTES = 8 << 20;
/** Stands where decoding had to stop, so that the line reader reports the damage. */
const DAMAGE_MARK = '\0\n';

const ZSTD_CURE = 'Use Node 22.15 or later, or install the zstd program.';

type DecompressFrame = (input: Buffer, options: { info: true }) => { buffer: Buffer; engine: { bytesWritten: number } };

export function isZstd(start: Buffer): boolean {
  return start.subarray(0, MAGIC.length).equals(MAGIC);
}

/** All frames, as far as they are intact. */
export function decompressZstd(source: ByteSource): ByteSource {
  const surroundings = currentSurroundings();
  const { zstdDecompressSync }: { constants: unknown; zstdDecompressSync?: DecompressFrame } = nodeZlib();
  const wantsProgram = !zstdDecompressSync || source.size > LARGE_FILE_BYTES;
  const byProgram = wantsProgram && findProgram('zstd', surroundings) !== undefined;
  return spoolFrom(source.name, (output) => {
    let whole: boolean;
    if (byProgram) whole = decompressByProgram(source, output, surroundings);
    else if (zstdDecompressSync) whole = decompressFrames(source, output, zstdDecompressSync);
    else throw new KitError('io', `${source.name} is compressed with zstd, which nothing here can read. ${ZSTD_CURE}`);
    if (!whole) writeFileSync(output, DAMAGE_MARK);
  });
}

function decompressByProgram(source: ByteSource, stdout: number, surroundings: Surroundings): boolean {
  const isFile = statSync(source.name, { throwIfNoEntry: false })?.isFile();
  const input = isFile ? undefined : readRange(source, 0, source.size);
  const command = ['zstd', '--decompress', '--stdout', '--force', '--', isFile ? source.name : '-'];
  return runProcessSync(command, { surroundings, input, stdout }).exitCode === 0;
}

/** One call decodes only the first frame, and gives no sign that more follow. */
function decompressFrames(source: ByteSource, output: number, decompress: DecompressFrame): boolean {
  for (let rest = readRange(source, 0, source.size); rest.length > 0; ) {
    let frame: ReturnType<DecompressFrame>;
    try {
      frame = decompress(rest, { info: true });
    } catch {
      return false;
    }
    if (frame.engine.bytesWritten === 0) return false;
    writeFileSync(output, frame.buffer);
    rest = rest.subarray(frame.engine.bytesWritten);
  }
  return true;
}
