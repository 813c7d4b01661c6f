import type { WrapperSyntax, Wrappers } from './wrapper-syntax.ts';

const HAS_EXEC: WrapperSyntax = { subcommands: { exec: {} } };
const MISE: WrapperSyntax = { valued: '-E --env -j --jobs', folder: '-C --cd' };
const MISE_EXEC: WrapperSyntax = { ...MISE, script: '-c --command', commandAfter: '--' };
const CONDA: WrapperSyntax = {
  valued: '-r --root-prefix',
  subcommands: { run: { valued: '-n --name -p --prefix -r --root-prefix -e --env -a --attach', folder: '--cwd' } },
};
const NIX_SHELL: WrapperSyntax = { commandAfter: '-c --command', loadsFiles: true };
const DOPPLER = '-p --project -c --config -t --token --scope';

/** Managers of tool versions and of environments, and programs that put secrets into the environment. */
export const ENVIRONMENT_WRAPPERS: Wrappers = {
  asdf: HAS_EXEC,
  conda: CONDA,
  devbox: {
    subcommands: {
      run: { valued: '-c --config -e --env --env-file --environment', runsTasks: true, loadsFiles: true },
    },
  },
  direnv: { subcommands: { exec: { operand: 'setting', loadsFiles: true } } },
  fnm: { subcommands: { exec: { valued: '--using --arch --log-level' } } },
  goenv: HAS_EXEC,
  mamba: CONDA,
  micromamba: CONDA,
  mise: { ...MISE, subcommands: { exec: MISE_EXEC, x: MISE_EXEC } },
  nix: {
    valued: '--experimental-features --extra-experimental-features',
    subcommands: { develop: NIX_SHELL, shell: NIX_SHELL },
  },
  'nix-shell': { script: '--run --command', commandAfter: '--', loadsFiles: true },
  nodenv: HAS_EXEC,
  nvm: {
    subcommands: { exec: { operand: 'setting', operandLike: /^(?:v?\d[\d.]*|lts\/.+|default|stable|system|node)$/ } },
  },
  pixi: {
    subcommands: { run: { valued: '-e --environment -m --manifest-path', runsTasks: true, loadsFiles: true } },
  },
  pyenv: HAS_EXEC,
  rbenv: HAS_EXEC,
  rustup: { subcommands: { run: { operand: 'setting' } } },
  rvm: { commandAfter: 'do' },
  volta: { subcommands: { run: { valued: '--node --npm --pnpm --yarn --env' } } },

  'aws-vault': {
    valued: '--backend --prompt',
    subcommands: {
      exec: { valued: '-d --duration -t --mfa-token --region --prompt', operand: 'setting', optionsAfterOperand: true },
    },
  },
  'cross-env': {},
  'cross-env-shell': { joins: true },
  doppler: {
    valued: DOPPLER,
    subcommands: {
      run: { valued: `${DOPPLER} --fallback --mount --only-secrets`, script: '--command', loadsFiles: true },
    },
  },
  // Node's, Python's and Ruby's share the name.
  dotenv: {
    valued: '-e -f --file -c -v -q --quote',
    inert: '-p',
    loadsFiles: true,
    subcommands: { run: {} },
    ownVerbs: 'get list set unset',
  },
  dotenvx: {
    valued: '-l --log-level',
    subcommands: { run: { valued: '-e --env -f --env-file -fk --env-keys-file --convention', loadsFiles: true } },
  },
  'env-cmd': { valued: '-e --environments -f --file -r --rc-file', loadsFiles: true },
  infisical: {
    subcommands: {
      run: { valued: '-e --env --path --projectId --token -t --tags --domain', script: '-c --command' },
    },
  },
  op: { valued: '--account', subcommands: { run: { valued: '--account --env-file', loadsFiles: true } } },
};
