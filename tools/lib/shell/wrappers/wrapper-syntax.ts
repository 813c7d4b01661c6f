/** How a program that runs another takes its own arguments. Names are separated by spaces. */
export interface WrapperSyntax {
  /** Options that take a value. Those under `folder`, `script`, `workspace` and `entrypoint` need not be repeated. */
  readonly valued?: string;
  readonly attached?: string;
  /** Options with which it runs nothing, such as those that only look the command up. */
  readonly inert?: string;
  /** Options that name the folder to run in. */
  readonly folder?: string;
  /** Options whose value is a command line. */
  readonly script?: string;
  /** Options that select packages of a workspace. */
  readonly workspace?: string;
  /** Options that name the program, so that the operands are only its arguments. */
  readonly entrypoint?: string;
  /** Options with which it does not wait for the command. */
  readonly detach?: string;
  /** Without one of these options, it succeeds whatever became of its `script`. */
  readonly returnsStatus?: string;

  /** What the one operand before the command is. `setting` is any other kind, such as the duration of `timeout`. */
  readonly operand?: 'setting' | 'workspace' | 'place';
  /** The operand is optional, and is told from the command by this pattern. */
  readonly operandLike?: RegExp;
  /** More of its own options may follow the operand. */
  readonly optionsAfterOperand?: boolean;
  /** The command starts after one of these words, and all that comes before is the wrapper's. */
  readonly commandAfter?: string;
  /** It hands its operands to a shell, joined by spaces. */
  readonly joins?: boolean;

  /** The command runs elsewhere: in this kind of place, which the operand names. */
  readonly place?: string;
  /** Its own arguments may name files that it loads, such as `.env`. */
  readonly loadsFiles?: boolean;
  /** The command's name may be that of a task which the project defines. */
  readonly runsTasks?: boolean;

  /** It runs a command only under these subcommands, unless it has `ownVerbs` too. */
  readonly subcommands?: Wrappers;
  /** Any first operand but these is a command. */
  readonly ownVerbs?: string;
}

export type Wrappers = Readonly<Record<string, WrapperSyntax>>;
