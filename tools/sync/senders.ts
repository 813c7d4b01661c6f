// Each machine says who writes its folder. Nothing proves it.

import { gitIdentity } from '../git/head.ts';
import { filesUnder } from '../git/mirror/read.ts';
import { readBlobs } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import { MAX_SENDER_LENGTH } from '../handoff/exchange/take-in.ts';
import { asObject, asString, tryParseJson } from '../lib/json/json.ts';
import { memoize } from '../lib/laziness/memoize.ts';
import { redact } from '../lib/redaction/redact.ts';
import { ellipsize } from '../lib/text/budget.ts';
import { oneLine } from '../lib/text/printable.ts';
import { machineFile } from './layout.ts';

const FORMAT = { format: 'handoff-kit.sync-machine', version: 1 };
const MAX_FILE_BYTES = 4096;

/** The content of this machine's `machine.json`. */
export function describeMachine(mirror: Repository, machine: string): Buffer {
  const name = gitIdentity(mirror) ?? unnamed(machine);
  return Buffer.from(`${JSON.stringify({ ...FORMAT, name }, undefined, 2)}\n`);
}

/** Gives the name behind a machine's folder, fit to be shown. Each is read once. */
export function sendersAt(mirror: Repository, tip: string): (machine: string) => string {
  return memoize((machine: string) => readName(mirror, tip, machine));
}

function readName(mirror: Repository, tip: string, machine: string): string {
  const [file] = filesUnder(mirror, tip, [machineFile(machine)]);
  const [content] = file && file.size <= MAX_FILE_BYTES ? readBlobs(mirror, [file.id]) : [];
  const name = asString(asObject(content && tryParseJson(content.toString())).name) ?? '';
  return ellipsize(oneLine(redact(name)), MAX_SENDER_LENGTH) || unnamed(machine);
}

function unnamed(machine: string): string {
  return `machine ${machine}`;
}
