// A real full or read-only disk needs a mount. Each run gets a private mount namespace, which ends with it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { executable, type Sandbox } from '../support/sandbox.ts';

export const PAGE_BYTES = 4096;
const MAX_PAGES = 100;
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

export type Disks = NonNullable<ReturnType<typeof disksOf>>;

/** Ways to run an executable while the site's root is on such a disk. Where no mount is allowed, it skips the test. */
export function disksOf(t: TestContext, site: Sandbox) {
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
  if (!site.provide(...PROGRAMS) || ![ON_SMALL_DISK, ON_READ_ONLY_DISK].every(canMount)) {
    t.skip('needs unshare and mount, and the right to make a mount namespace');
    return undefined;
  }
  return {
    withFreeBytes: (bytes: number, ...command: string[]) => inNamespace(ON_SMALL_DISK, commandOf(command), bytes),
    readOnly: (...command: string[]) => inNamespace(ON_READ_ONLY_DISK, commandOf(command)),
  };
}

/** Frees one more page each time, so that every write in turn is the one that fails. */
export function untilItFits(t: TestContext, disks: Disks, command: string[], afterFailure: () => void) {
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const { status, stderr } = disks.withFreeBytes(pages * PAGE_BYTES, ...command);
    if (status === 0) {
      assert.ok(pages > 0, 'The disk was never too full.');
      return t.diagnostic(`${command[1]} failed ${pages} times before it fitted`);
    }
    assert.equal(status, 1, stderr);
    assert.match(stderr, /Cannot \w+ \S+: the disk is full/);
    afterFailure();
  }
  assert.fail('It never fitted.');
}
