import fs from 'node:fs';
import path from 'node:path';
import { requireRepository } from '../../tools/git/repository.ts';
import type { Sandbox } from './sandbox.ts';

/** Makes the sandbox's working folder a git repository on `main`, with no commit yet. */
export function initRepository(sandbox: Sandbox) {
  sandbox.git(['init', '--quiet']);
  return requireRepository(sandbox.surroundings);
}

/** Writes the files, commits everything in the working tree, and returns the commit's id. */
export function commitFiles(sandbox: Sandbox, files: Record<string, string | Buffer> = {}, message = 'Change') {
  for (const [file, content] of Object.entries(files)) sandbox.write(file, content);
  sandbox.git(['add', '--all']);
  sandbox.git(['commit', '--quiet', '--allow-empty', '--message', message]);
  return sandbox.git(['rev-parse', 'HEAD']);
}

/** Every file under a folder with its bytes, to show that nothing there has changed. */
export function contentsOf(folder: string) {
  const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const regular = files.filter((file) => fs.lstatSync(path.join(folder, file)).isFile());
  return Object.fromEntries(regular.map((file) => [file, fs.readFileSync(path.join(folder, file), 'latin1')]));
}
