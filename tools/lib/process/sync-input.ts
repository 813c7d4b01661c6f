// Node's pipes are sockets, and `spawnSync` ends a child's input by shutting its socket down. A sandbox without
// network refuses that call, and the child then waits for ever. So the input is made to end by itself.
import fs from 'node:fs';
import { isSystemError } from '../errors/errors.ts';
import { openUnlinkedFile } from '../files/byte-source.ts';
import type { ResolvedCommand } from './resolve-command.ts';

export interface FedCommand extends ResolvedCommand {
  /** A descriptor is the caller's to close. */
  readonly stdin: number | 'ignore' | 'pipe';
  readonly input?: Uint8Array;
}

export function withInput(command: ResolvedCommand, given: string | Uint8Array = ''): FedCommand {
  const input = typeof given === 'string' ? Buffer.from(given) : given;
  if (input.length === 0) return { ...command, stdin: 'ignore' };
  if (process.platform === 'win32') return { ...command, stdin: 'pipe', input };
  const descriptor = fileHolding(input);
  if (descriptor !== undefined) return { ...command, stdin: descriptor };
  const args = ['-c', `command -p head -c ${input.length} | "$@"`, 'sh', command.file, ...command.args];
  return { ...command, file: '/bin/sh', args, stdin: 'pipe', input };
}

/** `undefined` where not even the temp folder can be written. */
function fileHolding(input: Uint8Array): number | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openUnlinkedFile();
    // Written by position, so that the child reads from the start.
    for (let written = 0; written < input.length; ) {
      written += fs.writeSync(descriptor, input, written, input.length - written, written);
    }
    return descriptor;
  } catch (error) {
    if (descriptor !== undefined) fs.closeSync(descriptor);
    if (isSystemError(error)) return undefined;
    throw error;
  }
}
