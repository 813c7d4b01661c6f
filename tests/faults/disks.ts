// A real full or read-only disk needs a mount. Each run gets a private mount namespace, which ends with it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { executable } from '../support/sandbox.ts';
import type { Site } from './site.ts';

const HANG_MS = 60_000;
const PROGRAMS = ['unshare', 'mount', 'umount', 'cp', 'rm', 'cat', 'head'];

const ON_SMALL_DISK = `
  mount -t tmpfs -o size=4m tmpfs "$DISK" && cp -a "$TARGET/." "$DISK" || exit 99
  head -c "$FREE_BYTES" /dev/zero > "$DISK/room"
  cat /dev/zero > "$DISK/ballast" 2> /dev/null
  rm "$DISK/room" && mount --bind "$DISK" "$TARGET" || exit 99
  "$@"
  status=$?
  umount "$TARGET" && rm -r "$DISK/ballast" "$TARGET" && cp -a "$DISK" "$TARGET" || exit 99
  exit $status`;

const ON_READ_ONLY_DISK = `
  mount --bind "$TARGET" "$TARGET" && mount -o remount,bind,ro "$TARGET" || exit 99
  exec "$@"`;

/** Ways to run an executable while the site's root is on such a disk. `undefined` where this system allows no mount. */
export function disksOf(site: Site) {
  const disk = path.join(site.folder, 'disk');
  for (const folder of [disk, site.root]) fs.mkdirSync(folder, { recursive: true });
  const inNamespace = (script: string, command: string[], freeBytes = 0) =>
    spawnSync('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, 'sh', ...command], {
      cwd: site.cwd,
      env: { ...site.env, TARGET: site.root, DISK: disk, FREE_BYTES: String(freeBytes) },
      encoding: 'utf8',
      timeout: HANG_MS,
    });
  const commandOf = ([name, ...args]: string[]) => [process.execPath, executable(name), ...args];

  const canMount = (script: string) => inNamespace(script, ['sh', '-c', ':']).status === 0;
  if (!site.provide(...PROGRAMS) || ![ON_SMALL_DISK, ON_READ_ONLY_DISK].every(canMount)) return undefined;
  return {
    withFreeBytes: (bytes: number, ...command: string[]) => inNamespace(ON_SMALL_DISK, commandOf(command), bytes),
    readOnly: (...command: string[]) => inNamespace(ON_READ_ONLY_DISK, commandOf(command)),
  };
}
