// What a command line of Bash or PowerShell is made of. Nothing here is expanded or run.

export type Script = readonly Statement[];

/** A pipeline, and the operator after it. A newline and the end of the script read as `;`. */
export interface Statement {
  readonly pipeline: readonly Command[];
  /** Preceded by `!`. */
  readonly negated: boolean;
  readonly next: '&&' | '||' | ';' | '&';
}

export type Command = SimpleCommand | CompoundCommand;

export interface SimpleCommand {
  readonly type: 'simple';
  readonly assignments: readonly Assignment[];
  /** The program and its arguments. None where the command only assigns or redirects. */
  readonly words: readonly Word[];
  readonly redirects: readonly Redirect[];
  /** In PowerShell, the alias or spelling that the first word was resolved from. */
  readonly writtenName?: Word;
}

export interface CompoundCommand {
  /**
   * `test` is `[[ … ]]`, `arithmetic` is `(( … ))`, and `while` stands for `until` too. Only PowerShell has `try`, and
   * `expression`: a value in a command's place, such as `"text"` or `$count -gt 1`.
   */
  readonly type:
    | 'subshell'
    | 'group'
    | 'if'
    | 'while'
    | 'for'
    | 'case'
    | 'function'
    | 'test'
    | 'arithmetic'
    | 'try'
    | 'expression';
  /** Conditions and branches, in the order written. */
  readonly bodies: readonly Script[];
  /** The variable and the list of a `for`, the subject and patterns of a `case`, a function's name, an expression. */
  readonly words: readonly Word[];
  readonly redirects: readonly Redirect[];
}

export interface Assignment {
  readonly name: string;
  readonly value: Word;
}

export interface Redirect {
  /** Such as `>`, `>>`, `&>`, `>&`, `<`, `<<` or `<<<`, without the descriptor's number. */
  readonly operator: string;
  readonly descriptor: number | undefined;
  /** A file or a descriptor; for `<<`, `<<-` and `<<<`, the text that is fed in. */
  readonly target: Word;
}

export interface Word {
  /** With quotes and escapes removed, and expansions as they were written. */
  readonly text: string;
  readonly parts: readonly WordPart[];
}

export type WordPart = { readonly text: string; readonly quoted: boolean } & (
  | { readonly type: 'literal' }
  /** `$NAME`, `${NAME}` or `${NAME:-fallback}`. PowerShell's `$env:Temp` is named `TEMP`, and its `$Temp` `temp`. */
  | { readonly type: 'variable'; readonly name: string; readonly fallback?: Word }
  /** Any other expansion, with the commands that it runs. */
  | { readonly type: 'computed'; readonly scripts: readonly Script[] }
);

export interface ParsedShell {
  readonly script: Script;
  /** The first thing that was not valid shell. The script then holds all that could be made out. */
  readonly problem: string | undefined;
}
