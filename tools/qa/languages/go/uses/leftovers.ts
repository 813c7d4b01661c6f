import type { ChangedFile } from '../../../evidence/evidence.ts';
import type { Found } from '../../language.ts';
import type { Project } from '../packages/project.ts';
import { SourceFile } from '../packages/source-file.ts';
import type { Declaration } from '../syntax/facts.ts';
import { findUses, searchFor } from './find-uses.ts';

export const NOTHING: Found = { references: [], isComplete: true, doubts: () => [] };

/** What still refers to a declaration of the old version of a file. One that only moved within its package has none. */
export function findLeftoverUses(project: Project, changed: ChangedFile, declaration: Declaration): Found {
  const now = project.files.at(changed.file);
  const survivor = now?.outline.named(declaration.name);
  if (now && survivor) return findUses(project, now, survivor, () => true);
  return findOrphans(project, oldSourceOf(changed), declaration);
}

/** The uses of a name that the old file's package no longer declares. */
export function findOrphans(project: Project, old: SourceFile, declaration: Declaration): Found {
  const hasMoved = project
    .packageOf(old)
    .sources.filter((source) => source.mentions(declaration.name.split('.').at(-1) ?? ''))
    .some((source) => project.canSee(old, source) && project.files.at(source.file)?.outline.named(declaration.name));
  return hasMoved ? NOTHING : searchFor(project, old, declaration, () => true).found();
}

export function oldSourceOf({ file, previousFile, before }: ChangedFile): SourceFile {
  return new SourceFile(previousFile ?? file, before?.text ?? '');
}
