import { faultOf } from '../../lib/errors/best-effort.ts';
import type { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { cureSentence, damageMetBy } from '../../lib/seal/seal.ts';
import { listJobFiles, readJob } from '../jobs/store.ts';
import { readAuthorizations } from '../judging/authorizations.ts';
import { verifyLog } from '../log/log.ts';
import { REPAIR_COMMAND } from './cure.ts';

/** Why the log, any job or the authorizations cannot be read. It verifies every byte, and changes none. */
export function findRuntimeFaults(home: Home): KitError[] {
  const checks = [
    () => verifyLog(home),
    ...listJobFiles(home).map((files) => () => readJob(files)),
    () => readAuthorizations(home),
  ];
  return checks.flatMap((check) => faultOf(check) ?? []);
}

/** What is damaged, in words, if anything is. Any other fault, such as a newer version, is not for a repair to touch. */
export function damageOf(check: () => unknown): string | undefined {
  const fault = damageMetBy(check);
  return fault && withoutCure(fault);
}

export function withoutCure({ message }: KitError): string {
  return message.replace(` ${cureSentence(REPAIR_COMMAND)}`, '');
}
