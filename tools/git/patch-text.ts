import { redact } from '../lib/redaction/redact.ts';
import { isSecretFile } from '../lib/redaction/secret-files.ts';
import type { ChangedEntry } from './changes.ts';
import type { FileDiff, Hunk } from './parse-diff.ts';

/** Git cuts a heading at 80 bytes, and the front part of a secret is not recognised as one. */
const LONGEST_WHOLE_HEADING = 76;

/** One file's part of a unified diff, redacted. Of a `.env`-like, filtered or binary file there is only the header and a note. */
export function patchText(file: FileDiff): string {
  return `${patchHeader(file)}${hunksText(file)}`;
}

export function patchHeader(file: FileDiff): string {
  const { before, after } = file;
  const [oldPath, newPath] = [before?.path ?? file.path, file.path];
  const [oldName, newName] = [quotePath(`a/${oldPath}`), quotePath(`b/${newPath}`)];
  const lines = [`diff --git ${oldName} ${newName}`];
  if (!before) lines.push(`new file mode ${after?.mode}`);
  else if (!after) lines.push(`deleted file mode ${before.mode}`);
  else if (before.mode !== after.mode) lines.push(`old mode ${before.mode}`, `new mode ${after.mode}`);
  if (oldPath !== newPath) lines.push(`rename from ${quotePath(oldPath)}`, `rename to ${quotePath(newPath)}`);

  const [from, to] = [before ? oldName : '/dev/null', after ? newName : '/dev/null'];
  if (holdsSecrets(file)) lines.push('[content skipped: this kind of file holds secrets]');
  else if (file.filtered) lines.push('[content withheld: this file is under a git filter]');
  else if (file.binary) lines.push(`Binary files ${from} and ${to} differ`);
  else if (file.hunks.length > 0) lines.push(`--- ${from}`, `+++ ${to}`);
  return redact(`${lines.join('\n')}\n`);
}

export function hunksText(file: FileDiff): string {
  if (holdsSecrets(file)) return '';
  return redact(file.hunks.map((hunk) => `${[hunkHeader(hunk), ...hunk.lines].join('\n')}\n`).join(''));
}

/** Renaming `.env` does not make its content any less secret. */
export function holdsSecrets({ path, before }: ChangedEntry): boolean {
  return isSecretFile(path) || isSecretFile(before?.path ?? path);
}

/** As it is, unless it could be misread or could start a line of its own. */
export function quotePath(path: string): string {
  return /["\\\p{Cc}]/u.test(path) ? JSON.stringify(path) : path;
}

function hunkHeader({ oldStart, oldLines, newStart, newLines, heading }: Hunk): string {
  const shownHeading = Buffer.byteLength(heading) <= LONGEST_WHOLE_HEADING ? heading : '';
  return `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@ ${shownHeading}`.trimEnd();
}
