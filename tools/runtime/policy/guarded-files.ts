import path from 'node:path';
import { DEFAULT_POLICY } from '../../lib/config/policy-file.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { packagePath } from '../../lib/places/package-files.ts';
import { userConfigFolder } from '../../lib/places/user-folders.ts';
import type { Access } from '../acts/act.ts';
import { logFolder } from '../log/folder.ts';
import { comparable, isWithin, realPath, statsOf } from './paths.ts';
import type { PoliciesInForce } from './policy.ts';

/** Guarded in every folder, because a new config there would hide the project's own, and with it its policy. */
const PROJECT_CONFIG = '/handoff.config.json/';
/** What the hook runs and reads, within the package. */
const PROGRAM_FILES = ['bin', 'dist', DEFAULT_POLICY, 'schemas/permission-policy.schema.json'];
const DEPENDENCIES = `${path.sep}node_modules${path.sep}`;

interface RealPaths {
  readonly settings: readonly string[];
  readonly program: readonly string[];
  readonly log: string;
}

/** The files that decide what is allowed, and the log. Nothing that is being judged may change them. */
export class GuardedFiles {
  readonly #home: Home;
  readonly #policies: PoliciesInForce;
  readonly #hookSettings: () => readonly string[];
  #resolved: RealPaths | undefined;

  constructor(home: Home, policies: PoliciesInForce, hookSettings: () => readonly string[]) {
    this.#home = home;
    this.#policies = policies;
    this.#hookSettings = hookSettings;
  }

  /** Whether this access to a real path would change one of them. */
  isChangedBy(file: string, access: Access): boolean {
    const { platform, cwd } = this.#home;
    if (comparable(file, platform).endsWith(PROJECT_CONFIG)) return true;
    const { settings, program, log } = this.#resolve();
    if ([...settings, ...program, log].some((guarded) => isWithin(file, guarded, platform))) return true;
    if (access !== 'remove' && access !== 'replace') return false;

    // Reinstalling the project's dependencies has to remove the program's files, if it is one of them.
    const kept = [...settings, ...program.filter((guarded) => !guarded.includes(DEPENDENCIES))];
    const below = kept.filter((guarded) => isWithin(guarded, file, platform));
    if (access === 'remove') return below.some((guarded) => statsOf(guarded));
    const holdsTheWork = isWithin(realPath(cwd), file, platform);
    return !holdsTheWork && below.some((guarded) => isWithin(file, path.dirname(guarded), platform));
  }

  #resolve(): RealPaths {
    if (this.#resolved) return this.#resolved;
    const policyFiles = this.#policies.filter(({ origin }) => origin !== 'default').map(({ file }) => file);
    const configFiles = [this.#home.config.user, this.#home.config.project].flatMap((config) => config?.file ?? []);
    const settings = new Set([userConfigFolder(this.#home), ...configFiles, ...policyFiles, ...this.#hookSettings()]);
    const packageFolder = packagePath();
    this.#resolved = {
      settings: [...settings].flatMap(linkAndTarget),
      program: PROGRAM_FILES.map((name) => realPath(packageFolder + path.sep + name)),
      log: realPath(logFolder(this.#home)),
    };
    return this.#resolved;
  }
}

/** Settings are often links into a dotfiles repository, and either end can be changed. */
function linkAndTarget(file: string): string[] {
  const target = realPath(file);
  return target === file ? [file] : [path.join(realPath(path.dirname(file)), path.basename(file)), target];
}
