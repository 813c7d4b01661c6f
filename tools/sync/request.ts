// What the user has named, by flag or in their own config. Nothing is ever taken from a repository.
import fs from 'node:fs';
import path from 'node:path';
import { requireName } from '../handoff/store/names.ts';
import { KitError } from '../lib/errors/errors.ts';
import type { Home } from '../lib/handoff-root.ts';
import { resolveUserPath } from '../lib/places/user-folders.ts';
import { redact } from '../lib/redaction/redact.ts';
import { oneLine } from '../lib/text/printable.ts';

/** As git tells them from a path: a colon before any slash, unless it follows a drive's letter. */
const URL_OR_HOST = /^[^/\\:]{2,}:/;
const CREDENTIALS = /^(https?:\/\/)[^/]*@/i;

export interface Remote {
  /** A URL, or an absolute path. */
  readonly address: string;
  /** Without credentials. */
  readonly shown: string;
}

export interface SyncRequest {
  readonly remote: Remote;
  /** With none, nothing is sent, and every project is taken in. */
  readonly projects: readonly string[];
  readonly isDryRun: boolean;
}

/** The config's projects were named for the config's remote, so they never go to another. */
export function chooseScope(
  home: Home,
  named: string | undefined,
  projects: readonly string[],
): Pick<SyncRequest, 'remote' | 'projects'> {
  const { settings, user } = home.config;
  const { remote: written, projects: configured = [] } = settings.sync ?? {};
  const usual = written === undefined ? undefined : addressOf(home, written, path.dirname(user?.file ?? home.cwd));
  const address = named === undefined ? usual : addressOf(home, requireName('remote', named), home.cwd);
  if (address === undefined) {
    const cure = 'Give its URL or path, or keep one with "handoff config set sync.remote URL".';
    throw new KitError('usage', `No remote is named, so nothing was sent. ${cure}`);
  }
  if (!URL_OR_HOST.test(address) && !fs.existsSync(address)) {
    const cure = 'Give the URL or the path of a git repository; a name such as "origin" is not looked up.';
    throw new KitError('io', `There is no repository at ${address}, so nothing was exchanged. ${cure}`);
  }
  const chosen = projects.length > 0 || (usual ?? address) !== address ? projects : configured;
  return {
    remote: { address, shown: oneLine(redact(address.replace(CREDENTIALS, '$1'))) },
    projects: [...new Set(chosen.map((project) => requireName('project', project)))],
  };
}

function addressOf(home: Home, written: string, relativeTo: string): string {
  return URL_OR_HOST.test(written) ? written : path.resolve(resolveUserPath(written, relativeTo, home));
}
