import type { WrapperSyntax, Wrappers } from './wrapper-syntax.ts';

const NPX: WrapperSyntax = { valued: '-p --package', script: '-c --call', workspace: '-w --workspace' };
// `--prefix` tells `npm exec` where the packages are, and leaves the working folder alone.
const NPM_EXEC: WrapperSyntax = { ...NPX, valued: '-p --package --prefix' };
const PNPM: WrapperSyntax = {
  valued: '--reporter --loglevel --workspace-concurrency --resume-from',
  folder: '-C --dir',
  workspace: '-F --filter --filter-prod',
};
const UV: WrapperSyntax = {
  valued:
    '-p --python -w --with --with-editable --with-requirements --from --extra --no-extra --group --no-group ' +
    '--only-group --project --env-file --index --default-index --index-url --extra-index-url --cache-dir ' +
    '--config-file --color --resolution --prerelease --exclude-newer --link-mode --python-preference',
  folder: '--directory',
  workspace: '--package',
};
const POETRY: WrapperSyntax = { valued: '-P --project', folder: '-C --directory' };
const COMPOSER: WrapperSyntax = { folder: '-d --working-dir' };

/** Package managers, which run a program from a project's dependencies. */
export const PACKAGE_WRAPPERS: Wrappers = {
  bun: { folder: '--cwd', subcommands: { x: NPX, exec: { joins: true } } },
  bundle: { subcommands: { exec: { valued: '--gemfile' } } },
  bunx: NPX,
  composer: { ...COMPOSER, subcommands: { exec: COMPOSER } },
  corepack: { ownVerbs: 'cache disable enable hydrate install pack prepare up use' },
  coverage: { subcommands: { run: { valued: '--source --include --omit --rcfile' } } },
  dotnet: { subcommands: { tool: { subcommands: { run: {} } } } },
  go: { folder: '-C', subcommands: { tool: { valued: '-modfile -overlay', folder: '-C', inert: '-n' } } },
  hatch: { valued: '-e --env -p --project', subcommands: { run: { runsTasks: true } } },
  npm: {
    valued: '--loglevel --prefix --registry',
    workspace: '-w --workspace',
    subcommands: { exec: NPM_EXEC, x: NPM_EXEC },
  },
  npx: NPM_EXEC,
  pdm: { subcommands: { run: { valued: '-p --project --venv', runsTasks: true } } },
  pipenv: { valued: '--python', subcommands: { run: { valued: '--python', runsTasks: true } } },
  pipx: { subcommands: { run: { valued: '--python --spec --pip-args --index-url' } } },
  pnpm: { ...PNPM, subcommands: { dlx: NPX, exec: { ...PNPM, script: '-c --shell-mode' } } },
  pnpx: NPX,
  poetry: { ...POETRY, subcommands: { run: POETRY } },
  rye: { subcommands: { run: { valued: '--pyproject', inert: '-l --list', runsTasks: true } } },
  uv: { ...UV, subcommands: { run: UV, tool: { subcommands: { run: UV } } } },
  uvx: UV,
  yarn: {
    folder: '--cwd',
    subcommands: { dlx: NPX, exec: {}, workspace: { operand: 'workspace', subcommands: { exec: {} } } },
  },
};
