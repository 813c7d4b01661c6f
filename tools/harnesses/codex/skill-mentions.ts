import fs from 'node:fs';
import path from 'node:path';
import { isSystemError } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { decodeText } from '../../lib/text/encoding.ts';
import { codexHome, projectFolders, userSkillFolders } from './folders.ts';

/**
 * `$name` is Codex's form of a slash command: it puts that skill's instructions into the prompt. Only the names of
 * installed skills are escaped, so that variables in quoted shell or PHP code stay as they are.
 */
export function escapeSkillMentions(text: string, surroundings: Surroundings): string {
  const skills = new Set(skillFolders(surroundings).flatMap(skillNamesIn));
  return text.replace(/\$([\w-]+)/g, (mention, name: string) => (skills.has(name) ? `$\\${name}` : mention));
}

function skillFolders(surroundings: Surroundings): string[] {
  const inProjects = projectFolders(surroundings).flatMap((folder) => [
    path.join(folder, '.agents', 'skills'),
    path.join(folder, '.codex', 'skills'),
  ]);
  return [...userSkillFolders(surroundings), path.join(codexHome(surroundings), 'skills', '.system'), ...inProjects];
}

function skillNamesIn(folder: string): string[] {
  return (ifReadable(() => fs.readdirSync(folder)) ?? []).flatMap((entry) => {
    const skill = ifReadable(() => decodeText(fs.readFileSync(path.join(folder, entry, 'SKILL.md'))));
    return skill === undefined ? [] : [/^name:\s*["']?([\w-]+)/m.exec(skill)?.[1] ?? entry, entry];
  });
}

/** What we cannot read, Codex cannot load either. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isSystemError(error)) return undefined;
    throw error;
  }
}
