import path from 'node:path';
import { promptFilesNamedIn } from '../../harnesses/launch/prompt-file.ts';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { readUserText } from '../../lib/files/user-file.ts';

/** What a first message may point at. A transcript can name any file, so the caller checks that a text is ours. */
export function textsBehindPointer(message: string): string[] {
  return promptFilesNamedIn(message)
    .filter((file) => path.isAbsolute(file))
    .flatMap((file) => unlessFaulty(() => readUserText(file, { code: 'io' })) ?? []);
}
