import { KitError } from '../lib/errors/errors.ts';
import { withCommas } from '../lib/text/wording.ts';
import { withFolderInCommand } from './command-folder.ts';
import type { ConversationSink, Position } from './format.ts';
import { IdTable } from './id-table.ts';
import type { SessionInfo, Turn } from './turn.ts';

/** A few numbers are kept for each turn. So many still fit a heap of 256 MB. */
const MAX_TURNS = 2_000_000;
const MAX_WARNINGS = 20;
const MAX_UNKNOWN_TYPES = 50;
const MAX_TYPE_LENGTH = 60;

/** All that is needed to go on reading later. The turns themselves are not kept. */
export interface ConversationState {
  readonly info: SessionInfo;
  readonly tip: Position;
  readonly unknownTypes: [string, number][];
  readonly unknownSinceLastTurn: number;
  readonly warnings: string[];
  /** For each position, that of the turn before it. */
  readonly parents: Int32Array;
  readonly ids: Int32Array;
}

export type TurnListener = (turn: Turn, position: Position, parent: Position) => void;

/** Keeps the shape of the tree of turns, and passes each turn on as it comes. */
export class Conversation implements ConversationSink {
  readonly info: SessionInfo;
  readonly unknownTypes: Map<string, number>;
  unknownSinceLastTurn: number;
  readonly warnings: Set<string>;
  readonly #onTurn: TurnListener;
  readonly #parents: Position[];
  readonly #ids: IdTable;
  #tip: Position;
  #branch: string | undefined;

  constructor(onTurn: TurnListener, saved?: ConversationState) {
    this.info = { ...saved?.info };
    this.unknownTypes = new Map(saved?.unknownTypes);
    this.unknownSinceLastTurn = saved?.unknownSinceLastTurn ?? 0;
    this.warnings = new Set(saved?.warnings);
    this.#onTurn = onTurn;
    this.#parents = saved ? Array.from(saved.parents) : [0];
    this.#ids = new IdTable(saved?.ids);
    this.#tip = saved?.tip ?? 0;
    this.#branch = this.info.branch;
  }

  get tip(): Position {
    return this.#tip;
  }

  /** How many turns have been added, abandoned ones too. */
  get size(): number {
    return this.#parents.length - 1;
  }

  add(turn: Turn): void {
    if (isBlank(turn)) return;
    if (this.#parents.length > MAX_TURNS) {
      throw new KitError('invalid_input', `The source has over ${withCommas(MAX_TURNS)} turns. Split it into several.`);
    }
    if (this.#branch !== undefined && this.info.branch !== this.#branch) this.info.branchChangedAt = turn.ts;
    this.#branch = this.info.branch;
    this.unknownSinceLastTurn = 0;
    const parent = this.#tip;
    this.#tip = this.#parents.push(parent) - 1;
    const ranElsewhere = turn.folder !== undefined && turn.folder !== this.info.cwd;
    this.#onTurn(ranElsewhere ? withFolderInCommand(turn, this.info.cwd) : turn, this.#tip, parent);
  }

  moveTo(position: Position): void {
    this.#tip = position;
  }

  mark(id: string, position: Position = this.#tip): void {
    this.#ids.set(id, position);
  }

  positionOf(id: string): Position | undefined {
    return this.#ids.get(id);
  }

  countUnknown(type: string): void {
    const name = type.slice(0, MAX_TYPE_LENGTH);
    const key = this.unknownTypes.has(name) || this.unknownTypes.size < MAX_UNKNOWN_TYPES ? name : '(others)';
    this.unknownTypes.set(key, (this.unknownTypes.get(key) ?? 0) + 1);
    this.unknownSinceLastTurn++;
  }

  warn(message: string): void {
    if (this.warnings.size < MAX_WARNINGS) this.warnings.add(message);
  }

  /** The positions from the first turn to the tip. */
  path(): Position[] {
    const path: Position[] = [];
    for (let position = this.#tip; position > 0; position = this.#parents[position] ?? 0) path.push(position);
    return path.reverse();
  }

  save(): ConversationState {
    return {
      info: { ...this.info },
      tip: this.#tip,
      unknownTypes: [...this.unknownTypes],
      unknownSinceLastTurn: this.unknownSinceLastTurn,
      warnings: [...this.warnings],
      parents: Int32Array.from(this.#parents),
      ids: this.#ids.save(),
    };
  }
}

/** No text, and no fact either. */
export function isBlank(turn: Turn): boolean {
  if (/\S/.test(turn.text)) return false;
  const fact = turn.callId ?? turn.command ?? turn.files ?? turn.todos ?? turn.ending ?? turn.subagent ?? turn.plan;
  return fact === undefined;
}
