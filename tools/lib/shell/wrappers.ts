/** How a program that runs another takes its own arguments. Option names are separated by spaces. */
export interface WrapperSyntax {
  readonly valued?: string;
  readonly attached?: string;
  /** How many operands come before the command, such as the duration of `timeout`. */
  readonly ownOperands?: number;
  /** Options with which it only looks the command up. */
  readonly inert?: string;
  /** Options that name the folder to run in. */
  readonly folder?: string;
  /** Options whose value is a command line. */
  readonly script?: string;
  /** It hands its operands to a shell, joined by spaces. */
  readonly joins?: boolean;
}

const NODE_RUNNER: WrapperSyntax = { valued: '-p --package -w --workspace -c --call', script: '-c --call' };
const PYTHON_RUNNER: WrapperSyntax = {
  valued: '-p --python --with --from --spec --extra --group --project --package --directory --env-file -n --name',
  folder: '--directory',
};

/** By program, or by program and subcommands. */
export const WRAPPERS: ReadonlyMap<string, WrapperSyntax> = new Map(
  Object.entries({
    builtin: {},
    busybox: {},
    caffeinate: { valued: '-t -w' },
    chronic: {},
    command: { inert: '-v -V' },
    coproc: {},
    'cross-env': {},
    doas: { valued: '-u -C' },
    env: {
      valued: '-u --unset -C --chdir -S --split-string -P',
      folder: '-C --chdir',
      script: '-S --split-string',
    },
    eval: { joins: true },
    exec: { valued: '-a' },
    flock: { valued: '-w --timeout -E --conflict-exit-code', ownOperands: 1 },
    gtimeout: { valued: '-s --signal -k --kill-after', ownOperands: 1 },
    ionice: { valued: '-c --class -n --classdata' },
    nice: { valued: '-n --adjustment' },
    nohup: {},
    parallel: { valued: '-j --jobs -n -N -I -a', joins: true },
    setsid: {},
    stdbuf: { valued: '-i -o -e' },
    strace: { valued: '-e -o -p -s' },
    sudo: {
      valued: '-u --user -g --group -h --host -p --prompt -C -D --chdir -R -r -t -T -U',
      folder: '-D --chdir',
    },
    taskset: { ownOperands: 1 },
    time: { valued: '-f --format -o --output' },
    timeout: { valued: '-s --signal -k --kill-after', ownOperands: 1 },
    unbuffer: {},
    watch: { valued: '-n --interval', joins: true },
    xargs: {
      valued: '-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -s --max-chars',
      attached: '-e -i -l',
    },
    'xvfb-run': { valued: '-n -s --server-args -e -f' },
    'git bisect run': {},
    'git submodule foreach': { joins: true },
    npx: NODE_RUNNER,
    bunx: NODE_RUNNER,
    pnpx: NODE_RUNNER,
    'npm exec': NODE_RUNNER,
    'npm x': NODE_RUNNER,
    'pnpm exec': {},
    'pnpm dlx': NODE_RUNNER,
    'yarn exec': {},
    'yarn dlx': NODE_RUNNER,
    'bundle exec': {},
    uvx: PYTHON_RUNNER,
    'uv run': PYTHON_RUNNER,
    'poetry run': PYTHON_RUNNER,
    'pipenv run': PYTHON_RUNNER,
    'pipx run': PYTHON_RUNNER,
    'pdm run': PYTHON_RUNNER,
    'conda run': PYTHON_RUNNER,
    'coverage run': { valued: '--source --include --omit --rcfile' },
  }),
);
