import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file shipped with the package, found alike from the source tree and from a bundle in `dist/`. */
export function packagePath(...parts: string[]): string {
  let folder = path.dirname(fileURLToPath(import.meta.url));
  while (!existsSync(path.join(folder, 'package.json')) && folder !== path.dirname(folder)) {
    folder = path.dirname(folder);
  }
  return path.join(folder, ...parts);
}

export function packageVersion(): string {
  const { version }: { version: string } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  return version;
}

/** Differs whenever the built code does, even where the version has not been raised. */
export function buildId(): string {
  const file = packagePath('dist', 'build-id');
  return existsSync(file) ? readFileSync(file, 'utf8') : packageVersion();
}
