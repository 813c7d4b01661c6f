import path from 'node:path';
import type { Home } from '../../lib/handoff-root.ts';
import { homeFolder, type Surroundings } from '../../lib/places/user-folders.ts';
import { absolutePath, comparable, isWithin, realPath, statsOf } from './paths.ts';
import type { Policy } from './policy.ts';
import { findProject, isTooWide, worktreesOf } from './project.ts';
import { matchesList, matchesWildcard } from './wildcard.ts';

export type Classification = 'denied_root' | 'approved_workspace' | 'personal_data' | 'system_read_only' | 'external';

/** A policy's roots as they lie on this machine. Every path given to it must already be real. */
export class Places {
  readonly project: string;
  /** False in the home folder, above it, and in a system root such as `/etc`: there `.` approves nothing. */
  readonly hasProject: boolean;
  readonly #home: Home;
  readonly #policy: Policy;
  readonly #findOwnFolders: () => readonly string[];
  readonly #resolved = new Map<readonly string[], string[]>();
  readonly #workspaces: readonly string[];
  #ownFolders: readonly string[] | undefined;
  #toolchains: readonly string[] | undefined;

  /** The own folders count as workspaces. In them, `*` stands for one segment. */
  constructor(policy: Policy, home: Home, findOwnFolders: () => readonly string[] = () => []) {
    this.project = findProject(home);
    this.#home = home;
    this.#policy = policy;
    this.#findOwnFolders = findOwnFolders;
    this.hasProject = !isTooWide(this.project, home) && !policy.system_read_only_roots.includes(this.project);
    this.#workspaces = this.#roots(policy.approved_workspaces.filter((root) => this.hasProject || !isRelative(root)));
  }

  classify(file: string): Classification {
    if (this.isDenied(file)) return 'denied_root';
    if (this.#isWorkspace(file) || this.#isTemporary(file)) return 'approved_workspace';
    const isPersonal = this.#rootOf(file, this.#policy.personal_data_roots) !== undefined;
    if (!isPersonal && this.#rootOf(file, this.#policy.system_read_only_roots)) return 'system_read_only';
    if (this.isToolchain(file)) return 'system_read_only';
    return isPersonal ? 'personal_data' : 'external';
  }

  isToolchain(file: string): boolean {
    return this.#toolchainRoots().some((root) => this.#isWithinPattern(file, root)) && !this.#isSetApart(file);
  }

  /** Such as `~/.cargo`, which may be listed, but holds credentials beside its toolchains. */
  holdsToolchain(folder: string): boolean {
    const isParent = this.#toolchainRoots().some((root) => path.dirname(root) === folder);
    return isParent && !isTooWide(folder, this.#home) && !this.#isSetApart(folder);
  }

  /** Goes by the file's name. A folder is never a secret, since virtual environments are called `.env` too. */
  isSecret(file: string): boolean {
    return matchesList(path.basename(file).toLowerCase(), this.#policy.secret_files) && !statsOf(file)?.isDirectory();
  }

  isDenied(file: string): boolean {
    return this.#rootOf(file, this.#policy.denied_roots) !== undefined;
  }

  deniedRootsBelow(folder: string): string[] {
    return this.#roots(this.#policy.denied_roots).filter((root) => this.#isWithin(root, folder));
  }

  /** Whether losing it loses no work: build output in a workspace, or scratch files outside one. */
  isDisposable(file: string): boolean {
    const workspace = this.#workspaces.find((root) => this.#isWithin(file, root));
    if (workspace !== undefined) {
      const segments = file.slice(workspace.length).split(path.sep);
      return segments.some((segment) => matchesList(segment, this.#policy.disposable_folders));
    }
    const kept = [...this.#workspaces, ...temporaryFolders(this.#home), realPath(homeFolder(this.#home))];
    return this.#isTemporary(file) && !this.#isWorkspace(file) && !kept.some((root) => this.#isWithin(root, file));
  }

  /** Personal data that the policy names apart from the home folder stays closed, toolchain or not. */
  #isSetApart(file: string): boolean {
    const roots = this.#roots(this.#policy.personal_data_roots);
    return roots.some((root) => this.#isWithin(file, root) && !isTooWide(root, this.#home));
  }

  #toolchainRoots(): readonly string[] {
    this.#toolchains ??= this.#roots(
      this.#policy.toolchain_roots.flatMap((root) => withVariableFilledIn(root, this.#home)),
    );
    return this.#toolchains;
  }

  #isWorkspace(file: string): boolean {
    const holdsFile = (root: string): boolean => this.#isWithin(file, root);
    if (this.#workspaces.some(holdsFile)) return true;
    this.#ownFolders ??= this.#findOwnFolders();
    return (
      holdsFile(realPath(this.#home.stateFolder)) ||
      this.#roots(this.#ownFolders).some((pattern) => this.#isWithinPattern(file, pattern)) ||
      this.#workspaces.flatMap(worktreesOf).some((root) => holdsFile(root) && !isTooWide(root, this.#home))
    );
  }

  #isTemporary(file: string): boolean {
    const temporary = temporaryFolders(this.#home).find((root) => this.#isWithin(file, root));
    if (temporary === undefined) return false;
    const personal = this.#rootOf(file, this.#policy.personal_data_roots);
    const system = this.#rootOf(file, this.#policy.system_read_only_roots);
    const liesInTemporary = (root: string | undefined): boolean => !!root && this.#isWithin(root, temporary);
    // macOS keeps the temp folder among its system paths, and Windows keeps it in the profile.
    const isPersonal = this.#home.platform === 'win32' ? liesInTemporary(personal) : personal !== undefined;
    return !isPersonal && !liesInTemporary(system);
  }

  #rootOf(file: string, written: readonly string[]): string | undefined {
    return this.#roots(written).find((root) => this.#isWithin(file, root));
  }

  /** Resolved on first use: most requests are settled before the later lists are needed. */
  #roots(written: readonly string[]): string[] {
    const roots =
      this.#resolved.get(written) ??
      written
        .filter((root) => this.#home.platform === 'win32' || !/^[A-Za-z]:[\\/]/.test(root))
        .map((root) => realPath(absolutePath(root, this.project, this.#home)));
    this.#resolved.set(written, roots);
    return roots;
  }

  #isWithin(file: string, root: string): boolean {
    return isWithin(file, root, this.#home.platform);
  }

  #isWithinPattern(file: string, pattern: string): boolean {
    const segmentsOf = (text: string): string[] => comparable(text, this.#home.platform).split('/').slice(0, -1);
    const segments = segmentsOf(file);
    const wanted = segmentsOf(pattern);
    return wanted.length <= segments.length && wanted.every((part, at) => matchesWildcard(segments[at] ?? '', part));
  }
}

/** The usual one first. */
export function temporaryFolders({ env, platform, cwd }: Surroundings): string[] {
  const named = (platform === 'win32' ? env.TEMP || env.TMP : env.TMPDIR || env.TMP || env.TEMP) || '/tmp';
  // People and agents go on writing to /tmp where another folder is named, as it always is on macOS.
  const narrowsTmp = platform === 'linux' && isWithin(named, '/tmp', platform);
  const folders = platform === 'win32' || narrowsTmp ? [named] : [named, '/tmp'];
  return folders.map((folder) => realPath(path.resolve(cwd, folder)));
}

/** `$GOPATH/bin`. It is left out where the variable is not set, or would open the whole home folder. */
function withVariableFilledIn(root: string, home: Home): string[] {
  const [, name, rest] = /^\$(\w+)(.*)/.exec(root) ?? [];
  if (name === undefined) return [root];
  const value = home.env[name] ?? '';
  return path.isAbsolute(value) && !isTooWide(realPath(value + rest), home) ? [value + rest] : [];
}

function isRelative(root: string): boolean {
  return !root.startsWith('~') && !path.isAbsolute(root);
}
