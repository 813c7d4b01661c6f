import { createIo, type Io, type Output } from '../../lib/cli/io.ts';
import { memoryInput } from '../../lib/cli/memory-io.ts';
import { withCommas } from '../../lib/text/wording.ts';

const MAX_ANSWER_BYTES = 2_000_000;
const MAX_NOTES_BYTES = 4_000;

export interface Recording {
  readonly io: Io;
  withInput(stdin: string): Io;
  printed(): string;
  /** The verb's remarks and warnings. */
  notes(): string;
}

/** Keeps what a verb prints, up to a limit. A listing stops there, as it does at a closed pipe. */
export function recording(): Recording {
  const stdout = boundedOutput(MAX_ANSWER_BYTES, 'Ask for less at a time.');
  const stderr = boundedOutput(MAX_NOTES_BYTES, 'There were more warnings.');
  const withInput = (stdin: string): Io => createIo({ stdin: memoryInput(stdin), stdout, stderr });
  return { io: withInput(''), withInput, printed: stdout.text, notes: stderr.text };
}

function boundedOutput(limit: number, whenCut: string): Output & { text(): string } {
  const chunks: Buffer[] = [];
  let size = 0;
  return {
    isTerminal: () => false,
    write(data) {
      if (size > limit) return false;
      const chunk = Buffer.from(data);
      chunks.push(chunk);
      size += chunk.length;
      return size <= limit;
    },
    text() {
      const kept = Buffer.concat(chunks, Math.min(size, limit)).toString();
      return size <= limit ? kept : `${kept}\n[Cut after ${withCommas(limit)} bytes. ${whenCut}]`;
    },
  };
}
