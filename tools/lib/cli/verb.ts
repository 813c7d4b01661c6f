export type OptionSpec = { readonly help: string; readonly short?: string } & (
  | { readonly type: 'boolean' }
  | {
      readonly type: 'string';
      /** The value's name in the help, such as `FILE`. */
      readonly value: string;
      readonly multiple?: boolean;
      readonly required?: boolean;
      readonly choices?: readonly string[];
    }
  | {
      readonly type: 'integer';
      readonly value: string;
      readonly required?: boolean;
      readonly min?: number;
      readonly max?: number;
    }
);

export type OptionSpecs = Readonly<Record<string, OptionSpec>>;

type GivenValue<Spec> = Spec extends { type: 'integer' }
  ? number
  : Spec extends { choices: readonly (infer Choice)[] }
    ? Choice
    : string;

type OptionValue<Spec> = Spec extends { type: 'boolean' }
  ? boolean
  : Spec extends { multiple: true }
    ? GivenValue<Spec>[]
    : Spec extends { required: true }
      ? GivenValue<Spec>
      : GivenValue<Spec> | undefined;

export type Options<Specs> = { readonly [Name in keyof Specs]: OptionValue<Specs[Name]> };

export interface Invocation<Specs> {
  readonly options: Options<Specs>;
  readonly positionals: string[];
  /** The words after `--`, for a verb with `takesRest`. */
  readonly rest: string[];
  readonly json: boolean;
}

/** What to print. A verb that has written its own output leaves both forms out. */
export interface Outcome {
  readonly text?: string;
  readonly json?: unknown;
  readonly exitCode?: number;
}

export interface Verb<Specs = OptionSpecs> {
  /** What follows the verb's name, such as `ID [--turns A..B]`. */
  readonly usage: string;
  readonly description: string;
  /** The positional arguments: `ID` is required, `[ID]` optional, and `WORDS...` takes all that remain. */
  readonly positionals?: readonly string[];
  /** Keeps the words after `--` apart from the positional arguments. */
  readonly takesRest?: boolean;
  readonly options: Specs;
  readonly examples: readonly string[];
  readonly exitCodes: Readonly<Record<number, string>>;
  run(invocation: Invocation<Specs>): Outcome | Promise<Outcome>;
}

/** Types `run` by the verb's own options, then forgets them so that all verbs fit one table. */
export function defineVerb<const Specs extends OptionSpecs>(verb: Verb<Specs>): Verb {
  return verb as Verb;
}

export const COMMON_OPTIONS: OptionSpecs = {
  json: { type: 'boolean', help: 'Print one JSON value, for failures too' },
  help: { type: 'boolean', short: 'h', help: 'Show this help' },
};
