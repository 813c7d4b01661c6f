import path from 'node:path';
import type { Home } from '../../lib/handoff-root.ts';
import { redact, redactId } from '../../lib/redaction/redact.ts';
import { ellipsize } from '../../lib/text/budget.ts';
import type { Transcript } from '../../transcript/transcript.ts';
import type { SessionInfo } from '../../transcript/turn.ts';
import { handoffFolder } from '../store/layout.ts';
import { foldersOfId } from '../store/locate.ts';
import { type Filing, type Manifest, readManifest } from '../store/manifest.ts';
import { MAX_NAME_LENGTH, requireName } from '../store/names.ts';
import { handoffIdOf, isAnothers, type SessionIdentity } from '../store/namesakes.ts';
import { hashOf } from './checkpoint.ts';
import { defaultProjectOf } from './project-name.ts';

export const STDIN_NAME = 'standard input';

export interface FilingChoices {
  readonly session?: string;
  readonly project?: string;
  /** `project` is only where the handoff was last seen. If it has been built anew in another, that one is meant. */
  readonly mayHaveMoved?: boolean;
}

/** Flags come first. Without one, the id is the one in the records, else the file's name. */
export function chooseFiling(home: Home, transcript: Transcript, info: SessionInfo, choices: FilingChoices): Filing {
  const id = choices.session === undefined ? ownId(home, transcript, info) : requireName('session id', choices.session);
  const defaultProject = defaultProjectOf(home.config.settings, info);
  const project = choices.project === undefined ? defaultProject : requireName('project', choices.project);
  return { id, project, defaultProject, formerProjects: [] };
}

/** The folder of the handoff that this build continues, even if it has been renamed, or the config has changed. */
export function findFiled(
  home: Home,
  transcript: Transcript,
  { cwd, id: recordedId }: SessionInfo,
  { id, project }: Filing,
  choices: FilingChoices,
): string | undefined {
  const place = handoffFolder(home, project, id);
  const identity = choices.session === undefined ? identityOf(transcript, id) : undefined;
  const folders = foldersOfId(home, id).filter((folder) => !(identity && isAnothers(folder, identity)));
  if (folders.includes(place)) return place;
  const sessionId = identity ? (recordedId ?? id) : id;
  // An id is unique within one harness. But two adapters, or two files, may both say `session-1`.
  const isSameSession = ({ defaultProject, sourceFormat, session, sources }: Manifest): boolean =>
    defaultProject === project ||
    // The project of a worktree changes to its folder's name once the worktree is deleted, so the folder counts too.
    (cwd !== undefined && session.cwd === redact(cwd)) ||
    (sourceFormat === transcript.format.name && transcript.harness !== undefined && session.id === sessionId) ||
    sources.some((source) => path.isAbsolute(source.path) && source.path === transcript.named.name);
  const isAnyProject = choices.project === undefined || choices.mayHaveMoved === true;
  return folders.find((folder) => {
    const manifest = readManifest(folder);
    // A handoff that has lost its manifest must be repaired, and not built a second time.
    if (!manifest) return isAnyProject;
    return (
      [manifest.project, ...manifest.formerProjects].includes(project) || (isAnyProject && isSameSession(manifest))
    );
  });
}

function ownId(home: Home, transcript: Transcript, info: SessionInfo): string {
  const id = ellipsize(redactId(info.id ?? idFromName(transcript)), MAX_NAME_LENGTH);
  const identity = identityOf(transcript, id);
  return identity ? handoffIdOf(home, identity) : id;
}

function identityOf({ harness, named }: Transcript, id: string): SessionIdentity | undefined {
  return harness === undefined ? undefined : { harness, id, location: named.name };
}

/** A nameless stream goes by its content, so that two of them never overwrite each other. */
function idFromName({ named }: Transcript): string {
  const isNameless = named.name === STDIN_NAME || /^\/(?:dev|proc)\/(?:.*\/)?(?:stdin|fd\/\d+)$/.test(named.name);
  if (isNameless) return `stdin-${hashOf(named).digest('hex').slice(0, 12)}`;
  return path.parse(path.basename(named.name).replace(/\.(?:zstd?|gz)$/, '')).name;
}
