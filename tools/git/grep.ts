import { KitError } from '../lib/errors/errors.ts';
import type { Repository } from './repository.ts';
import { runGit, splitFields } from './run-git.ts';

export interface GrepOptions {
  /** Git pathspecs, such as `*.ts` or `:!vendor`. */
  readonly pathspecs?: readonly string[];
  readonly wholeWords?: boolean;
}

/** The files of a commit or tree that hold any of the literal, one-line texts. */
export function grepFiles(
  repository: Repository,
  tree: string,
  texts: readonly string[],
  options: GrepOptions = {},
): string[] {
  const wanted = texts.filter((text) => /^[^\n]+$/.test(text));
  if (wanted.length === 0) return [];
  const search = (syntax: string, patterns: string): string[] => {
    const flags = ['-l', '-z', '--no-color', '--no-textconv', '--no-recurse-submodules', '--threads=1', syntax];
    const args = ['grep', ...flags, ...(options.wholeWords ? ['-w'] : []), '-f', '-', tree];
    const output = runGit(repository, [...args, '--', ...(options.pathspecs ?? [])], {
      input: patterns,
      mayFindNothing: true,
    });
    return splitFields(output).map((name) => name.slice(`${tree}:`.length));
  };
  try {
    // Git scans each file once for each pattern, so one alternation is much faster. Longest first suits `-w`.
    const alternatives = [...wanted].sort((a, b) => b.length - a.length).map(escapeForRegExp);
    return search('--perl-regexp', alternatives.join('|'));
  } catch (error) {
    // This git was built without PCRE, or the pattern is too large for it.
    if (!(error instanceof KitError)) throw error;
    return search('--fixed-strings', wanted.join('\n'));
  }
}

function escapeForRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
