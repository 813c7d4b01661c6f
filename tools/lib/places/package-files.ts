import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

let packageFolder: string | undefined;

/** A file shipped with the package, found alike from the source tree and from a bundle in `dist/`. */
export function packagePath(...parts: string[]): string {
  packageFolder ??= findPackageFolder();
  return path.join(packageFolder, ...parts);
}

export function packageVersion(): string {
  const { version }: { version: string } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  return version;
}

/** Differs whenever the built code does, even where the version has not been raised. */
export function buildId(): string {
  return buildIdIn(packagePath()) ?? packageVersion();
}

/** That of the package, or of an installed copy of it, in this folder. */
export function buildIdIn(folder: string): string | undefined {
  const file = path.join(folder, 'dist', 'build-id');
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}

function findPackageFolder(): string {
  let folder = path.dirname(import.meta.filename);
  while (!existsSync(path.join(folder, 'package.json')) && folder !== path.dirname(folder)) {
    folder = path.dirname(folder);
  }
  return folder;
}
