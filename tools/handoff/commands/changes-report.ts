// How export and import speak of the work in an archive.
import { count } from '../../lib/text/wording.ts';
import { type ExportedChanges, WHY_LEFT_OUT } from '../exchange/export-format.ts';

type Summary = Pick<ExportedChanges, 'commits' | 'files' | 'leftOut'>;

export function summaryOf(changes: Summary | null | undefined): Summary | null {
  return changes ? { commits: changes.commits, files: changes.files, leftOut: changes.leftOut } : null;
}

/** Names only what there is, and is empty where there is nothing. */
export function describeChanges({ commits, files }: Summary): string {
  const parts = [commits > 0 && count(commits, 'unpushed commit'), files > 0 && count(files, 'uncommitted file')];
  return parts.filter(Boolean).join(' and ');
}

export function leftOutRows({ leftOut }: Summary): string[] {
  return leftOut.map(({ path, reason }) => `Left out ${path}: ${WHY_LEFT_OUT[reason]}.`);
}
