// What is exported, and where its work is.
import fs from 'node:fs';
import path from 'node:path';
import { gitIdentity } from '../../../git/head.ts';
import { findRepository, type Repository } from '../../../git/repository.ts';
import { unlessFaulty } from '../../../lib/errors/best-effort.ts';
import { KitError } from '../../../lib/errors/errors.ts';
import type { Home } from '../../../lib/handoff-root.ts';
import { redact } from '../../../lib/redaction/redact.ts';
import { ellipsize } from '../../../lib/text/budget.ts';
import { oneLine } from '../../../lib/text/printable.ts';
import { currentPayload } from '../../build/current-payload.ts';
import { findSubject, refresh } from '../../continuation/refresh.ts';
import type { Payload } from '../../payload.ts';
import { checkView } from '../../store/verify.ts';
import { withView } from '../../store/view.ts';
import { folderOfWork } from '../seen-here.ts';
import { MAX_SENDER_LENGTH } from '../take-in.ts';

export interface ExportOptions {
  readonly withChanges: boolean;
  /** Stands in for the session's folder. */
  readonly cwd?: string;
  /** The sender's name. */
  readonly as?: string;
  /** The file that is being written, which is no part of the work. */
  readonly output?: string;
  warn(message: string): void;
}

export interface ExportSubject {
  readonly folder: string;
  readonly payload: Payload;
  readonly from: string;
  /** Its `surroundings.cwd` stands for the session's folder. */
  readonly repository: Repository | undefined;
}

/** The handoff is brought up to date first, as for a continuation. */
export async function findExportSubject(home: Home, reference: string, options: ExportOptions): Promise<ExportSubject> {
  const subject = await findSubject(home, reference, options.warn);
  const folder = await refresh(home, subject, () => home.root, options.warn);
  const payload = withView(folder, (view) => {
    checkView(view);
    return currentPayload(view);
  });
  const cwd = chooseFolder(home, folderOfWork(payload), options);
  const repository = cwd === undefined ? undefined : findRepository({ ...home, cwd });
  if (options.withChanges && !repository) {
    throw new KitError(
      'usage',
      `--with-changes needs a git repository, and ${cwd} is in none. Name one with --cwd DIR.`,
    );
  }
  return { folder, payload, from: senderName(home, repository, options.as), repository };
}

/** The way from the repository's top to the folder that it was found from, with `/`. */
export function folderFromTop({ top, surroundings }: Repository): string {
  return path.relative(top, fs.realpathSync.native(surroundings.cwd)).replaceAll(path.sep, '/');
}

function chooseFolder(home: Home, own: string | null, { cwd, withChanges, warn }: ExportOptions): string | undefined {
  if (cwd !== undefined) {
    const named = path.resolve(home.cwd, cwd);
    if (!fs.statSync(named, { throwIfNoEntry: false })?.isDirectory())
      throw new KitError('usage', `${named} is not a folder.`);
    return named;
  }
  if (own !== null && path.isAbsolute(own) && fs.existsSync(own)) return own;
  if (!withChanges) return undefined;
  if (own !== null) warn(`The session's folder ${own} is gone, so the changes are those of ${home.cwd}.`);
  return home.cwd;
}

function senderName(home: Home, ofSession: Repository | undefined, given: string | undefined): string {
  const repository = ofSession ?? findRepository(home);
  const name =
    given ?? (repository && unlessFaulty(() => gitIdentity(repository))) ?? home.env.USER ?? home.env.USERNAME;
  return ellipsize(oneLine(redact(name ?? '')), MAX_SENDER_LENGTH) || 'an unnamed sender';
}
