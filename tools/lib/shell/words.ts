import type { Script, SimpleCommand, Word, WordPart } from './syntax.ts';

export function wordOf(parts: readonly WordPart[]): Word {
  let text = '';
  for (const part of parts) text += part.text;
  return { text, parts };
}

/** A word that no shell will expand. */
export function literalWord(text: string): Word {
  return { text, parts: [{ type: 'literal', text, quoted: true }] };
}

/** An argument list that is run without a shell. */
export function commandOf(argv: readonly string[]): SimpleCommand {
  return { type: 'simple', assignments: [], words: argv.map(literalWord), redirects: [] };
}

/** The word without its first characters, such as the value in `--file=$HOME/x`. */
export function wordFrom({ parts }: Word, offset: number): Word {
  const kept: WordPart[] = [];
  let start = 0;
  for (const part of parts) {
    const end = start + part.text.length;
    if (start >= offset) kept.push(part);
    else if (end > offset) kept.push({ ...part, text: part.text.slice(offset - start) });
    start = end;
  }
  return wordOf(kept);
}

/** The words as one, with the separator between them. */
export function joinWords(words: readonly Word[], separator = ' '): Word {
  const between = { type: 'literal', text: separator, quoted: true } as const;
  return wordOf(words.flatMap((word, index) => (index === 0 ? word.parts : [between, ...word.parts])));
}

/** The scripts that expanding these parts would run. */
export function scriptsIn(parts: readonly WordPart[]): Script[] {
  return parts.flatMap((part) => {
    if (part.type === 'variable') return scriptsIn(part.fallback?.parts ?? []);
    return part.type === 'computed' ? part.scripts : [];
  });
}

/** `git` for `/usr/bin/git`, `C:\Git\GIT.EXE` and `git@latest`. Empty where the command runs nothing. */
export function programName({ words }: SimpleCommand): string {
  const written = words[0]?.text ?? '';
  const file = written.slice(Math.max(written.lastIndexOf('/'), written.lastIndexOf('\\')) + 1);
  return file.toLowerCase().replace(/\.(?:exe|cmd|bat|ps1)$|(?<=.)@[^@]+$/, '');
}
