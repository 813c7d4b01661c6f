// OpenCode's database is never written from here: its own `import` takes a document in the form of an export.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { KitError } from '../../../lib/errors/errors.ts';
import { writeFileDurably } from '../../../lib/files/atomic-write.ts';
import type { Surroundings } from '../../../lib/places/user-folders.ts';
import { describeFailure } from '../../launch/run-output.ts';
import { makeScratchFolder } from '../../launch/scratch-folder.ts';
import { jsonLine } from '../../launch/session-file.ts';
import type { Brand } from './brand.ts';
import { runCommand } from './run-command.ts';

/** `command` is the words that import a file. The session lands in the project of the folder that they run in. */
export function importSession(
  brand: Brand,
  command: readonly string[],
  document: { readonly info: { readonly id: string } },
  surroundings: Surroundings,
): { readonly sessionId: string } {
  const scratch = makeScratchFolder(surroundings);
  try {
    const file = path.join(scratch, 'session.json');
    writeFileDurably(file, jsonLine(document));
    const run = runCommand(brand, [...command, file], surroundings);
    const sessionId = document.info.id;
    if (run.exitCode === 0 && run.stdout.includes(sessionId)) return { sessionId };
    throw new KitError('io', `${brand.title} did not import the session. ${describeFailure(run)}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
