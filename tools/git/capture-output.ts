import { asKitError } from '../lib/errors/errors.ts';
import { type ByteSource, bufferSource, spoolFrom } from '../lib/files/byte-source.ts';
import type { Repository } from './repository.ts';
import { runGit } from './run-git.ts';

/**
 * Git's output through a temporary file: its size is not known beforehand, and git's many small writes cost less there
 * than on a pipe. Where that fails, as on a full disk, in memory.
 */
export function captureOutput(repository: Repository, args: readonly string[], input?: string): ByteSource {
  const name = `the output of git ${args[0]}`;
  try {
    return spoolFrom(name, (stdout) => runGit(repository, args, { input, stdout }));
  } catch (error) {
    if (!asKitError(error)) throw error;
    return bufferSource(name, runGit(repository, args, { input }));
  }
}

export function captureBytes(repository: Repository, args: readonly string[], input?: string): Buffer {
  const source = captureOutput(repository, args, input);
  try {
    const bytes = Buffer.allocUnsafe(source.size);
    return bytes.subarray(0, source.read(bytes, 0));
  } finally {
    source.close();
  }
}
