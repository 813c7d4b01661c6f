import path from 'node:path';
import type { Home } from '../../lib/handoff-root.ts';
import { packagePath } from '../../lib/package-files.ts';
import { userConfigFolder } from '../../lib/user-folders.ts';
import type { Access } from '../acts/act.ts';
import { logFolder } from '../log-folder.ts';
import { comparable, isWithin, realPath, statsOf } from './paths.ts';
import { defaultPolicyFile, type PoliciesInForce } from './policy.ts';

/** A new one in any folder would hide the project's, and with it the project's policy. */
const PROJECT_CONFIG = '/handoff.config.json/';

/** The files that decide what is allowed, and the log. Nothing that is being judged may change them. */
export class GuardedFiles {
  readonly #home: Home;
  readonly #policies: PoliciesInForce;
  readonly #hookSettings: readonly string[];
  #resolved: { readonly settings: string[]; readonly program: string[] } | undefined;

  constructor(home: Home, policies: PoliciesInForce, hookSettings: readonly string[]) {
    this.#home = home;
    this.#policies = policies;
    this.#hookSettings = hookSettings;
  }

  /** Whether this access to a real path would change one of them. */
  isChangedBy(file: string, access: Access): boolean {
    const { platform, cwd } = this.#home;
    const { settings, program } = this.#resolve();
    if (comparable(file, platform).endsWith(PROJECT_CONFIG)) return true;
    if ([...settings, ...program].some((guarded) => isWithin(file, guarded, platform))) return true;
    if (access !== 'remove' && access !== 'replace') return false;

    // Settings only: reinstalling the project's dependencies has to remove the program's files.
    const below = settings.filter((guarded) => isWithin(guarded, file, platform));
    const holdsTheWork = isWithin(realPath(cwd), file, platform);
    if (access === 'remove') return below.some((guarded) => !holdsTheWork || statsOf(guarded));
    return !holdsTheWork && below.some((guarded) => isWithin(file, path.dirname(guarded), platform));
  }

  #resolve(): { readonly settings: string[]; readonly program: string[] } {
    if (this.#resolved) return this.#resolved;
    const policyFiles = this.#policies.filter(({ origin }) => origin !== 'default').map(({ file }) => file);
    const configFiles = [this.#home.config.user, this.#home.config.project].flatMap((config) => config?.file ?? []);
    const settings = [userConfigFolder(this.#home), ...configFiles, ...policyFiles, ...this.#hookSettings];
    const program = [
      defaultPolicyFile(),
      packagePath('dist'),
      packagePath('schemas', 'permission-policy.schema.json'),
      logFolder(this.#home),
    ];
    this.#resolved = { settings: settings.flatMap(linkAndTarget), program: program.map(realPath) };
    return this.#resolved;
  }
}

/** Settings are often links into a dotfiles repository, and either end can be changed. */
function linkAndTarget(file: string): string[] {
  const link = path.join(realPath(path.dirname(file)), path.basename(file));
  return [link, realPath(link)];
}
