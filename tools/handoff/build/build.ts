import { KitError } from '../../lib/errors/errors.ts';
import { makePrivateFolder } from '../../lib/files/atomic-write.ts';
import type { Lock } from '../../lib/files/lock.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { redactStrings } from '../../lib/redaction/redact.ts';
import { withCure } from '../../lib/seal/seal.ts';
import { peekInfo, type Transcript } from '../../transcript/transcript.ts';
import { clearWorkFolder, moveIntoPlace, withHandoffLock } from '../store/commit.ts';
import { repairCommand } from '../store/cure.ts';
import { settleChange } from '../store/intent.ts';
import { lossNotice } from '../store/loss.ts';
import type { ManifestContent, Overrides } from '../store/manifest.ts';
import { forgetRemoval } from '../store/removals.ts';
import { withView } from '../store/view.ts';
import { chooseFiling, type FilingChoices, findFiled } from './filing.ts';
import { type ReviseJob, revise } from './revise.ts';
import { damageToDerivedFiles, type Input, isUpToDate } from './up-to-date.ts';

export interface BuildOptions extends FilingChoices, Omit<Overrides, 'title'> {
  /** The session's folder, where its store knows that and its records do not. */
  readonly cwd?: string;
  /** Told how many bytes have been parsed so far. */
  onProgress?(parsedBytes: number): void;
}

export interface BuildResult {
  readonly status: 'created' | 'updated' | 'up-to-date' | 'rebuilt';
  readonly id: string;
  readonly project: string;
  readonly harness: string;
  readonly title: string;
  readonly revision: number;
  readonly turns: number;
  readonly folder: string;
  /** Less than the source's size where only its new part had to be parsed. */
  readonly parsedBytes: number;
  readonly warnings: readonly string[];
}

/** Brings the transcript's handoff up to date. */
export function buildFromTranscript(home: Home, transcript: Transcript, options: BuildOptions = {}): BuildResult {
  const info = peekInfo(transcript);
  info.cwd ??= options.cwd;
  const filing = chooseFiling(home, transcript, info, options);
  const overrides = overridesIn(options);
  const input: Input = { transcript, overrides, configuredChecks: home.config.settings.checks };
  const locate = (): string | undefined => findFiled(home, transcript, info, filing, options);

  const buildLocked = (lock: Lock): BuildResult | undefined => {
    let parsedBytes = 0;
    const onRead = (bytes: number): void => {
      parsedBytes += bytes;
      lock.keepAlive();
      options.onProgress?.(parsedBytes);
    };
    const job = { transcript, filing, cwd: info.cwd, overrides, onRead };
    const folder = locate();
    // While we waited for the lock, a session of another harness may have taken the id.
    if (folder === undefined && chooseFiling(home, transcript, info, options).id !== filing.id) return undefined;
    if (folder !== undefined) settleChange(folder);
    const result = folder === undefined ? create(home, job) : (ifUpToDate(folder, input) ?? update(home, job, folder));
    return { ...result, parsedBytes };
  };
  // The first look takes no lock, so identical input writes nothing at all.
  return explainingDamage(
    filing.id,
    () =>
      ifUpToDate(locate(), input) ??
      withHandoffLock(home, filing.id, buildLocked) ??
      buildFromTranscript(home, transcript, options),
  );
}

export function resultOf(status: BuildResult['status'], manifest: ManifestContent, folder: string): BuildResult {
  const { id, project, harness, title, revision, counts } = manifest;
  const { loss } = manifest.timeline;
  const warnings = loss ? [...manifest.warnings, lossNotice(loss)] : manifest.warnings;
  return { status, id, project, harness, title, revision, turns: counts.turns, folder, parsedBytes: 0, warnings };
}

type Job = Omit<ReviseJob, 'folder' | 'previous'>;

function ifUpToDate(folder: string | undefined, input: Input): BuildResult | undefined {
  if (folder === undefined) return undefined;
  return withView(folder, (view) =>
    isUpToDate(view, input) ? resultOf('up-to-date', view.manifest, folder) : undefined,
  );
}

/** Made aside and then moved in, so that `projects/` never holds half a handoff. */
function create(home: Home, job: Job): BuildResult {
  const folder = clearWorkFolder(home, job.filing.id);
  try {
    makePrivateFolder(folder);
    const manifest = revise(home, { ...job, folder, previous: undefined });
    forgetRemoval(home, manifest.id);
    return resultOf('created', manifest, moveIntoPlace(home, folder, manifest));
  } finally {
    clearWorkFolder(home, job.filing.id);
  }
}

function update(home: Home, job: Job, folder: string): BuildResult {
  const previous = withView(folder, (view) => view);
  const damage = damageToDerivedFiles(previous);
  const manifest = revise(home, { ...job, folder, previous });
  const result = resultOf('updated', manifest, moveIntoPlace(home, folder, manifest));
  return damage ? { ...result, warnings: [...result.warnings, `${damage} It was written anew.`] } : result;
}

function overridesIn({ harness, model, goal, maxBytes }: BuildOptions): Overrides {
  const given = Object.entries({ harness, model, goal, maxBytes }).filter(([, value]) => value !== undefined);
  const [blank] = given.find(([, value]) => String(value).trim() === '') ?? [];
  if (blank) throw new KitError('usage', `--${blank} is empty.`);
  return redactStrings(Object.fromEntries(given));
}

function explainingDamage(id: string, build: () => BuildResult): BuildResult {
  try {
    return build();
  } catch (error) {
    throw withCure(error, () => repairCommand(id));
  }
}
