import {
  hasKind,
  type Part,
  partsOf,
  propertyOf,
  resultOf,
  type Spend,
  stringify,
  toPlain,
  type Value,
} from './values.ts';

const WORK_PER_CHARACTER = 50;
const LEAST_WORK = 5000;
const MAX_DEPTH = 100;

export interface ScriptCall {
  readonly tool: string;
  readonly input: unknown;
}

/** One `text(…)`. */
export interface Print {
  readonly parts: readonly Part[];
  /** It stands in a branch or a loop, so it may have printed nothing. */
  readonly isConditional: boolean;
}

/** Ends the scan of a script that would take more than linear time. */
export class TooIntricate extends Error {}

/** What a scan has found so far, and how much more work it may do. */
export class Findings {
  readonly calls: ScriptCall[] = [];
  readonly prints: Print[] = [];
  #workLeft: number;
  #depth = 0;
  #conditions = 0;

  constructor(sourceLength: number) {
    this.#workLeft = LEAST_WORK + WORK_PER_CHARACTER * sourceLength;
  }

  get isConditional(): boolean {
    return this.#conditions > 0;
  }

  readonly spend: Spend = (amount) => {
    this.#workLeft -= amount;
    if (this.#workLeft < 0) throw new TooIntricate();
  };

  nested<Result>(read: () => Result): Result {
    this.spend(1);
    if (++this.#depth > MAX_DEPTH) throw new TooIntricate();
    const result = read();
    this.#depth--;
    return result;
  }

  /** For code that may not have run. */
  perhaps<Result>(read: () => Result): Result {
    this.#conditions++;
    const result = read();
    this.#conditions--;
    return result;
  }

  call(tool: string, input: Value): Value {
    // A script that waits for a command of its own gets that same call's result, and makes no new call.
    const awaited = propertyOf(input, 'session_id');
    if (hasKind(awaited, 'field')) return resultOf(awaited.call);
    return resultOf(this.calls.push({ tool, input: toPlain(input, this.spend) }) - 1);
  }

  print(value: Value): void {
    if (hasKind(value, 'either')) {
      for (const option of value.options) this.perhaps(() => this.nested(() => this.print(option)));
      return;
    }
    const isData = hasKind(value, 'record') || hasKind(value, 'list');
    const parts = partsOf(isData ? stringify(value, this.spend) : value);
    this.spend(parts.length);
    this.prints.push({ parts, isConditional: this.isConditional });
  }
}
