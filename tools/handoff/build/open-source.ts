import { statSync } from 'node:fs';
import path from 'node:path';
import { loadFormats } from '../../harnesses/reading/formats.ts';
import { isTerminal } from '../../lib/cli/terminal.ts';
import { KitError, unlessMissing } from '../../lib/errors/errors.ts';
import { type ByteSource, drain, openFile, spool } from '../../lib/files/byte-source.ts';
import { openTranscript, type Transcript } from '../../transcript/transcript.ts';
import { STDIN_NAME } from './filing.ts';

const STDIN = 0;

/** Opens a file, or standard input for `-`, in whatever format it is, and closes it after use. */
export async function withTranscript<T>(file: string, cwd: string, use: (transcript: Transcript) => T): Promise<T> {
  const formats = await loadFormats();
  const transcript = openTranscript(openSource(file, cwd), formats);
  try {
    return use(transcript);
  } finally {
    transcript.close();
  }
}

function openSource(file: string, cwd: string): ByteSource {
  if (file === '-' && isTerminal(STDIN)) throw new KitError('usage', 'The source is "-", but nothing is piped in.');
  if (file === '-') return spool(STDIN_NAME, drain(STDIN));
  const absolute = path.resolve(cwd, file);
  const stats = unlessMissing(() => statSync(absolute));
  if (!stats) throw new KitError('usage', `The source ${absolute} does not exist.`);
  if (stats.isDirectory()) throw new KitError('usage', `The source ${absolute} is a folder, not a file.`);
  return openFile(absolute);
}
