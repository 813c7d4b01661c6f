import { existsSync } from 'node:fs';
import path from 'node:path';
import { makePrivateFolder } from '../../lib/files/atomic-write.ts';
import { withLock } from '../../lib/files/lock.ts';
import { type Surroundings, userConfigFolder } from '../../lib/places/user-folders.ts';
import { readSealed, type StoredFormat, writeSealed } from '../../lib/seal/seal.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import type { Act, Subject } from '../acts/act.ts';
import { rankOf } from '../policy/risk.ts';
import { namingCure } from '../upkeep/cure.ts';

const AUTHORIZATIONS: StoredFormat = { format: 'handoff-kit.authorizations', version: 1 };

export interface Authorization {
  readonly risk: string;
  /** For people to read, with secrets redacted. */
  readonly subject: Subject;
  /** Requests are matched by this hash, so a secret in the command must match but is not stored. */
  readonly subject_sha256: string;
  readonly once: boolean;
  readonly expires_at: string;
}

export function authorizationsFile(surroundings: Surroundings): string {
  return path.join(userConfigFolder(surroundings), 'authorizations.json');
}

export function readAuthorizations(surroundings: Surroundings, { withExpired = false } = {}): Authorization[] {
  const file = authorizationsFile(surroundings);
  if (!existsSync(file)) return [];
  const stored = namingCure(() => readSealed<{ authorizations: Authorization[] }>(file, AUTHORIZATIONS));
  return (stored?.authorizations ?? []).filter(({ expires_at }) => withExpired || Date.parse(expires_at) > Date.now());
}

/** Stores what `change` returns. No other process can spend an authorization in between. */
export function changeAuthorizations(
  surroundings: Surroundings,
  change: (standing: Authorization[]) => Authorization[],
  waitMs?: number,
): void {
  const file = authorizationsFile(surroundings);
  makePrivateFolder(path.dirname(file));
  const update = (): void => {
    writeSealed(file, AUTHORIZATIONS, { authorizations: change(readAuthorizations(surroundings)) });
  };
  withLock(`${file}.lock`, update, waitMs);
}

/** The caller holds the file's lock. */
export function clearAuthorizations(surroundings: Surroundings): void {
  writeSealed(authorizationsFile(surroundings), AUTHORIZATIONS, { authorizations: [] });
}

export function hashOf(subject: Subject): string {
  return sha256(JSON.stringify('target' in subject ? subject.target : [subject.cwd, subject.command]));
}

/** A command's authorization covers its milder parts too. A path's is for one kind of access. */
export function covers(authorization: Authorization, subject: Subject, { risk }: Act): boolean {
  const fits = 'target' in subject ? authorization.risk === risk : rankOf(authorization.risk) >= rankOf(risk);
  return fits && authorization.subject_sha256 === hashOf(subject);
}
