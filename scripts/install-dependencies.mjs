// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

function isInstalled([name, version]) {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(manifest) && readJson(manifest).version === version;
}

// With -g, npm links the commands to its temporary clone of a git URL, and then deletes that clone.
const { _PACOTE_NO_PREPARE_: gitUrls, npm_config_global, npm_config_install_links } = process.env;
if (gitUrls && npm_config_global === 'true' && npm_config_install_links !== 'true') {
  console.error(
    'To install Handoff Kit from a git URL with -g, add --install-links. Without it, npm leaves dead links.',
  );
  process.exit(1);
}

if (!Object.entries(readJson('package.json').devDependencies).every(isInstalled)) {
  // npm's report goes to stderr, so that `npm start` leaves only the brief on stdout.
  // Under `npm install -g`, that flag is handed down to this npm too.
  const install = spawnSync('npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund', {
    shell: true,
    stdio: ['ignore', process.stderr, 'inherit'],
  });
  process.exitCode = install.status ?? 1;
}
