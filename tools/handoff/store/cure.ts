import path from 'node:path';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import type { KitError } from '../../lib/errors/errors.ts';
import { withCure } from '../../lib/seal/seal.ts';
import { withoutBreaks } from '../../lib/text/printable.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { readManifest } from './manifest.ts';

/** An error about damage to the handoff in this folder, with the command that mends it. Any other is left as it is. */
export function withHandoffCure<Thrown>(error: Thrown, folder: string): Thrown | KitError {
  return withCure(error, () => repairCommand(unlessFaulty(() => readManifest(folder))?.id ?? path.basename(folder)));
}

export function repairCommand(id: string): string {
  return withoutBreaks(commandLine(['handoff', 'repair', id]));
}
