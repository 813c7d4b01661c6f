import { rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { makeScratchFolder } from '../../harnesses/launch/scratch-folder.ts';
import { KitError, unlessMissing } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { DEFAULT_BRIEF_BYTES } from '../brief/limits.ts';
import { currentPayload } from '../build/current-payload.ts';
import { leftBySession } from '../drift/left-by-session.ts';
import { folderOfWork } from '../exchange/seen-here.ts';
import { checkView } from '../store/verify.ts';
import { withView } from '../store/view.ts';
import { earlierWork } from './earlier-work.ts';
import { recentTurns } from './native-history.ts';
import type { PromptSources } from './prompt.ts';
import { refresh, type Subject } from './refresh.ts';
import { observeRepository } from './repository-now.ts';
import { summarise } from './summary.ts';

export interface PrepareOptions {
  /** Where the work goes on, in place of the session's own folder. */
  readonly cwd?: string;
  /** Asked when the session's folder is gone. Its answer stands in, and it may throw. By default, our own folder does. */
  whenFolderIsGone?(folder: string): string;
  readonly summarize?: boolean;
  /** Also gathers the last turns, for a native session. */
  readonly native?: boolean;
  warn(message: string): void;
}

/** All that a continuation is made from, read at one moment from a verified handoff. */
export interface Continuation extends PromptSources {
  readonly cwd: string;
}

export async function prepareContinuation(
  home: Home,
  subject: Subject,
  options: PrepareOptions,
): Promise<Continuation> {
  let spareRoot: string | undefined;
  const makeSpareRoot = (): string => {
    spareRoot = makeScratchFolder(home);
    return spareRoot;
  };
  try {
    const folder = await refresh(home, subject, makeSpareRoot, options.warn);
    const { manifest, left, recent } = withView(folder, (view) => {
      checkView(view);
      return {
        manifest: view.manifest,
        left: leftBySession(view, currentPayload(view)),
        recent: options.native ? recentTurns(view) : undefined,
      };
    });
    const { payload } = left;
    const cwd = chooseFolder(home, folderOfWork(payload), options);
    const summary = options.summarize ? await summarise(home, folder) : undefined;
    if (summary?.ok === false && summary.wasInterrupted) throw new KitError('io', 'Stopped, so nothing was started.');
    const repository = observeRepository({ ...home, cwd }, left, home.config.settings.diffPerFileChars);
    if (summary?.ok === false) options.warn(summary.warning);
    for (const warning of repository.warnings) options.warn(warning);

    const { id, project, harness } = payload;
    return {
      origin: { id, project, harness, turn: manifest.timeline.ledger.records, replayed: recent?.firstSeq },
      payload,
      briefBytes: manifest.overrides.maxBytes ?? DEFAULT_BRIEF_BYTES,
      earlier: earlierWork(home, payload),
      repository,
      summary: summary?.ok ? summary.text : undefined,
      cwd,
      recent,
    };
  } finally {
    if (spareRoot) rmSync(spareRoot, { recursive: true, force: true });
  }
}

function chooseFolder(home: Home, sessionsOwn: string | null, { cwd, whenFolderIsGone, warn }: PrepareOptions): string {
  if (cwd !== undefined) return requireFolder(path.resolve(home.cwd, cwd));
  if (sessionsOwn === null) return home.cwd;
  if (path.isAbsolute(sessionsOwn) && isFolder(sessionsOwn)) return sessionsOwn;
  if (whenFolderIsGone) return requireFolder(path.resolve(home.cwd, whenFolderIsGone(sessionsOwn)));
  warn(`The session's folder ${sessionsOwn} is gone, so the prompt describes ${home.cwd}.`);
  return home.cwd;
}

export function requireFolder(folder: string): string {
  if (isFolder(folder)) return folder;
  throw new KitError('usage', `${folder} is not a folder.`);
}

function isFolder(folder: string): boolean {
  return unlessMissing(() => statSync(folder).isDirectory()) ?? false;
}
