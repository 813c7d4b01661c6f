import { spawnSync } from 'node:child_process';
import { networkInterfaces } from 'node:os';

/** New network and process namespaces: only loopback exists, and no daemon outlives the run. */
const NAMESPACES = ['--net', '--pid', '--fork', '--kill-child', '--mount-proc'];

/** The shell stays as process 1, to reap what the harnesses leave behind. */
const INSIDE = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && "$@"; exit $?';

/** A user keeps their own id, and gives the namespace's powers up once loopback is up: sandboxes refuse to hold them. */
const AS_USER = {
  enter: ['--map-current-user', '--keep-caps'],
  leave: ['setpriv', '--ambient-caps=-all', '--inh-caps=-all'],
};
const AS_ROOT = { enter: [], leave: [] };

/** The command that runs `command` with `env` as its whole environment and loopback as its only network. */
export function isolated(command: readonly string[], env: Readonly<Record<string, string>>): string[] {
  const { enter, leave } = process.getuid?.() === 0 ? AS_ROOT : AS_USER;
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  return [
    'unshare',
    ...enter,
    ...NAMESPACES,
    'sh',
    '-c',
    INSIDE,
    'sh',
    ...leave,
    'env',
    '-i',
    ...variables,
    ...command,
  ];
}

/** Why this machine cannot isolate a command, with the cure. `undefined` where it can. */
export function isolationFault(): string | undefined {
  if (process.platform !== 'linux') return 'It needs Linux network namespaces. Use a Linux container or machine.';
  const [program = '', ...args] = isolated(['/bin/true'], {});
  const { status, stderr, error } = spawnSync(program, args, { encoding: 'utf8' });
  if (status === 0) return undefined;
  return [
    error?.message ?? stderr.trim(),
    'It needs `unshare` and `setpriv` (util-linux), `ip` (iproute2), and either root or user namespaces.',
    'On Ubuntu 24.04, allow those with: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0',
    'In a container, start it with --privileged.',
  ].join('\n');
}

export function hasOnlyLoopback(): boolean {
  return Object.values(networkInterfaces()).every((addresses) => addresses?.every(({ internal }) => internal));
}
