import { fstatSync } from 'node:fs';
import { bestEffort } from '../errors/best-effort.ts';
import { nodeTty } from '../process/slow-builtins.ts';

/** A pipe or a file is ruled out first, which spares a script the loading of Node's streams. */
export function isTerminal(descriptor: number): boolean {
  return bestEffort(() => fstatSync(descriptor))?.isCharacterDevice() !== false && nodeTty().isatty(descriptor);
}
