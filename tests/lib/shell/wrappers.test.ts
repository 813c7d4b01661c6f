import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseShell } from '../../../tools/lib/shell/parse.ts';
import type { SimpleCommand } from '../../../tools/lib/shell/syntax.ts';
import { innerOf } from '../../../tools/lib/shell/unwrap.ts';
import { unwrap } from './unwrap.ts';

const parse = (source: string) => parseShell(source).script[0]?.pipeline[0] as SimpleCommand;
const textOf = (command: SimpleCommand) => command.words.map((word) => word.text).join(' ');

function innerFacts(source: string) {
  const [{ type, command, source: script, folder, loads, args, ...facts }] = innerOf(parse(source));
  return { runs: type === 'command' ? textOf(command) : script.text, ...(folder && { folder: folder.text }), ...facts };
}

test('managers, injectors and proxies are taken off', () => {
  for (const wrapper of [
    'mise exec --',
    'mise -E ci x node@20 python@3.12 --',
    'asdf exec',
    'pyenv exec',
    'nvm exec --silent 20.1',
    'nvm exec',
    'fnm exec --using 20',
    'volta run --node 20',
    'rustup run --install nightly',
    'rvm 3.3@app do',
    'direnv exec .',
    'nix --extra-experimental-features flakes develop .#ci -c',
    'micromamba run -n dev',
    'uv tool run --from x',
    'corepack',
    'bun x --bun',
    'composer exec --',
    'dotnet tool run',
    'go tool',
    'xcrun -sdk macosx',
    'arch -arm64e',
    'op run --env-file .env --',
    'doppler run -p app -c dev --',
    'dotenv -e .env.test --',
    'dotenv -f .env run',
    'dotenvx run -f .env --',
    'env-cmd -f .env',
    'infisical run --env dev --',
    'aws-vault exec dev --duration 1h --',
    'rtk',
    'rtk -v proxy',
    'wsl.exe -d Ubuntu -e',
    'wsl ~ -u root --',
    'winpty',
    'script -q /dev/null',
  ]) {
    assert.equal(textOf(unwrap(parse(`${wrapper} pytest -c x -d`))), 'pytest -c x -d', wrapper);
  }
});

test("a wrapper's other verbs run nothing", () => {
  for (const source of [
    'mise run test',
    'mise exec node@20',
    'rtk read notes.txt',
    'corepack install',
    'dotenv set A 1',
    'wsl --unregister Ubuntu',
    'xcrun --find clang',
    'rvm install 3.3',
    'yarn workspace web test',
    'docker compose up web',
    'docker run postgres',
    'docker run redis --appendonly yes',
    'ssh build-box',
  ]) {
    assert.deepEqual(innerOf(parse(source)), [], source);
  }
});

test('says where and how the command runs', () => {
  const cases = {
    'uv --directory api run --package core pytest': { folder: 'api', workspace: 'core' },
    'pnpm -C web exec pytest': { folder: 'web' },
    'pnpm --filter a -F b exec pytest': { workspace: 'a,b' },
    'npm -w web exec -- pytest': { workspace: 'web' },
    'npx --package web pytest': {},
    'yarn workspace web exec pytest': { workspace: 'web' },
    'poetry -C api run pytest': { folder: 'api' },
    'pixi run -e ci pytest': { mayBeTask: true },
    'eval pytest': {},
    'bash -c pytest': { newShell: true },
    'rtk test pytest': { newShell: true },
    'nix-shell -p a b --run pytest': { newShell: true },
    'mise -C api x -c pytest': { folder: 'api', newShell: true },
    'script -qec pytest /dev/null': { newShell: true },
    'script -qc pytest /dev/null': { newShell: true, hidesStatus: true },
    'docker run --rm -itv .:/app -w /app --cpus 2 node:20 pytest': { place: 'image node:20', folder: '/app' },
    'podman run --entrypoint pytest app': { place: 'image app' },
    'docker --context x container exec -d web pytest': { place: 'container web', detached: true },
    'docker compose -f ci.yml run --rm -e A=1 api pytest': { place: 'compose service api' },
    'docker-compose exec -T api pytest': { place: 'compose service api' },
    'kubectl -n dev exec -it web-1 -c app -- pytest': { place: 'pod web-1' },
    'devcontainer exec --workspace-folder . pytest': { place: 'devcontainer' },
    'ssh -p 22 build-box -t pytest': { place: 'host build-box', newShell: true },
    'vagrant ssh web -c pytest': { place: 'vagrant machine web', newShell: true },
  };
  for (const [source, facts] of Object.entries(cases)) {
    assert.deepEqual(innerFacts(source), { runs: 'pytest', ...facts }, source);
  }
});

test('a command that leaves this machine takes neither variables nor redirects with it', () => {
  const outer = unwrap(parse('A=1 timeout 9 docker exec web rm x > log'));
  assert.equal(textOf(outer), 'docker exec web rm x');
  const [{ command }] = innerOf(outer);
  assert.deepEqual([command.assignments, command.redirects], [[], []]);
});
