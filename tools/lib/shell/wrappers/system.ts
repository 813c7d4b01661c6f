import type { WrapperSyntax, Wrappers } from './wrapper-syntax.ts';

const TIMEOUT: WrapperSyntax = { valued: '-s --signal -k --kill-after', operand: 'setting' };

/** What the shell and the operating system offer, and proxies that change only how a command's output looks. */
export const SYSTEM_WRAPPERS: Wrappers = {
  arch: { valued: '-arch' },
  builtin: {},
  busybox: {},
  caffeinate: { valued: '-t -w' },
  chronic: {},
  command: { inert: '-v -V' },
  coproc: {},
  doas: { valued: '-u -C' },
  env: { valued: '-u --unset -P', folder: '-C --chdir', script: '-S --split-string' },
  eval: { joins: true },
  exec: { valued: '-a' },
  flock: {
    valued: '-w --timeout -E --conflict-exit-code',
    script: '-c --command',
    operand: 'setting',
    optionsAfterOperand: true,
  },
  git: {
    valued: '-c',
    folder: '-C',
    subcommands: {
      bisect: { subcommands: { run: {} } },
      submodule: { subcommands: { foreach: { joins: true } } },
    },
  },
  gtimeout: TIMEOUT,
  ionice: { valued: '-c --class -n --classdata' },
  nice: { valued: '-n --adjustment' },
  nohup: {},
  parallel: { valued: '-j --jobs -n -N -I -a', joins: true },
  rtk: {
    subcommands: {
      err: { joins: true },
      proxy: {},
      run: { script: '-c --command', joins: true },
      summary: { joins: true },
      test: { joins: true },
    },
    ownVerbs:
      'cc-economics config deps discover env format gain help hook hook-audit init json learn lint log pipe read ' +
      'rewrite session smart telemetry trust untrust verify',
  },
  // Linux takes the command as `-c`, and BSD after the file to record in.
  script: {
    valued: '-B -E -I -O -T -m -o',
    script: '-c --command',
    returnsStatus: '-e --return',
    operand: 'setting',
    optionsAfterOperand: true,
    loadsFiles: true,
  },
  setsid: {},
  sshpass: { valued: '-p -f -d -P' },
  stdbuf: { valued: '-i -o -e' },
  strace: { valued: '-e -o -p -s' },
  sudo: { valued: '-u --user -g --group -h --host -p --prompt -C -R -r -t -T -U', folder: '-D --chdir' },
  taskset: { operand: 'setting' },
  time: { valued: '-f --format -o --output' },
  timeout: TIMEOUT,
  unbuffer: {},
  watch: { valued: '-n --interval', joins: true },
  winpty: {},
  wsl: {
    valued: '-d --distribution --distribution-id -u --user --shell-type',
    folder: '--cd',
    inert:
      '-l --list -s --set-default -t --terminate --export --import --import-in-place --install --manage --mount ' +
      '--set-default-version --set-version --unmount --unregister',
    operand: 'setting',
    operandLike: /^~$/,
    optionsAfterOperand: true,
  },
  xargs: {
    valued: '-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -s --max-chars',
    attached: '-e -i -l',
  },
  xcrun: { valued: '-sdk --sdk -toolchain --toolchain', inert: '-f --find' },
  'xvfb-run': { valued: '-n -s --server-args -e -f' },
};
