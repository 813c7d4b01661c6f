import fs from 'node:fs';
import path from 'node:path';
import type { Settings } from '../../lib/config/settings.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { ellipsize } from '../../lib/text/budget.ts';
import type { SessionInfo } from '../../transcript/turn.ts';
import { MAX_NAME_LENGTH } from '../store/names.ts';

const MAX_GIT_FILE_BYTES = 4096;
/** `repo.worktrees`, `repo-worktrees` or `repo__worktrees`, which lies beside `repo`. */
const BESIDE_REPOSITORY = /^([^.].*?)(?:\.|-|__?)worktrees$/;
const HOME_PARENTS = new Set(['home', 'Users']);
const FALLBACK_PROJECT = 'default';

/** The project of work done in `cwd`, where no flag names one: the config's, else the folder's, else the thread's. */
export function defaultProjectOf(
  settings: Pick<Settings, 'project'>,
  { cwd, thread }: Pick<SessionInfo, 'cwd' | 'thread'>,
): string {
  const name = settings.project ?? ((cwd && projectOfFolder(cwd)) || thread || FALLBACK_PROJECT);
  return ellipsize(redact(name), MAX_NAME_LENGTH);
}

/** The project that a folder belongs to: its own name, or that of the repository whose worktree it is. */
export function projectOfFolder(folder: string): string {
  const name = path.win32.basename(folder);
  const dotGit = path.isAbsolute(folder) ? readDotGit(folder) : undefined;
  if (dotGit !== undefined) return repositoryInGitFile(dotGit, folder) ?? name;
  // A worktree is often deleted by the time its session is read, or is on another machine.
  return repositoryInPath(segmentsOf(folder)) ?? name;
}

/** The text of a `.git` file, or `''` where `.git` is a folder. */
function readDotGit(folder: string): string | undefined {
  const file = path.join(folder, '.git');
  try {
    const stats = fs.statSync(file);
    return stats.isFile() && stats.size <= MAX_GIT_FILE_BYTES ? fs.readFileSync(file, 'utf8') : '';
  } catch {
    return undefined;
  }
}

/** It names `repo/.git/worktrees/x`, or for a bare repository `repo.git/worktrees/x` or `repo/.bare/worktrees/x`. */
function repositoryInGitFile(text: string, folder: string): string | undefined {
  const gitDir = path.resolve(folder, text.replace(/^gitdir: /, '').trim());
  const [, worktrees, gitFolder = '', parent] = segmentsOf(gitDir).reverse();
  if (text === '' || worktrees !== 'worktrees') return undefined;
  return gitFolder.startsWith('.') ? parent : gitFolder.replace(/\.git$/, '');
}

/** A worktree named after a branch such as `ann/tax` lies deeper. The common word `worktrees` counts only as the parent. */
function repositoryInPath(segments: readonly string[]): string | undefined {
  for (const [index, segment] of segments.slice(0, -1).entries()) {
    if (segment === '.worktrees') return repositoryAt(segments, index - 1);
    if (segment === 'worktrees' && index === segments.length - 2) {
      // A harness keeps them in its own hidden folder inside the repository.
      return repositoryAt(segments, segments[index - 1]?.startsWith('.') ? index - 2 : index - 1);
    }
    if (segment === 'workspaces' && segments[index - 1] === 'conductor') return segments[index + 1];
    const beside = segment.endsWith('worktrees') ? BESIDE_REPOSITORY.exec(segment)?.[1] : undefined;
    if (beside !== undefined && beside !== 'git') return beside;
  }
  return undefined;
}

/** A home folder, a drive or a tool's hidden folder holds the worktrees of many repositories. */
function repositoryAt(segments: readonly string[], index: number): string | undefined {
  const name = segments[index];
  const isHome = HOME_PARENTS.has(segments[index - 1] ?? '') || (index === 0 && name === 'root');
  return name === undefined || isHome || name.startsWith('.') || name.endsWith(':') ? undefined : name;
}

function segmentsOf(folder: string): string[] {
  return folder.split(/[\\/]/).filter((segment) => segment !== '');
}
