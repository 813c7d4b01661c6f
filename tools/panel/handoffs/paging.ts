// Pages of turns, whether they lie in a sealed timeline or only in a harness's session.
import type { StoredTurn } from '../../handoff/store/timeline.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { keepStart } from '../../lib/text/budget.ts';
import { printable } from '../../lib/text/printable.ts';
import type { TurnClass } from '../../transcript/turn.ts';
import type { Reference } from '../http/requests.ts';
import { editsOf, type FileEdit, keepEdits } from './edits.ts';

const TURNS_A_PAGE = 50;
const CHARS_IN_A_PAGE = 2_000;
/** Replies and edits are what a person comes to read. */
const CHARS_OF_A_REPLY = 12_000;
const CHARS_OF_AN_EDIT = 20_000;
const CHARS_OF_A_WHOLE_TURN = 1_000_000;

export interface TimelineQuery extends Reference {
  /** The page that holds this turn, or the nearest one before it. */
  readonly turn?: string;
  /** From 1. It counts only where no turn is given. */
  readonly page?: string;
  readonly class?: TurnClass;
}

export interface TurnQuery extends Reference {
  readonly turn: string;
}

export interface PagedTurn
  extends Pick<StoredTurn, 'class' | 'kind' | 'ts' | 'tool' | 'exitCode' | 'failed' | 'text' | 'reads' | 'todos'> {
  readonly seq: number;
  readonly abandoned: boolean;
  /** An agent wrote the text for a person to read. */
  readonly isMarkdown: boolean;
  /** Where there are any, they say it better than the text. */
  readonly edits: readonly FileEdit[];
  /** Of the edits where there are any, else of the text. */
  readonly omittedChars: number;
}

export interface TimelinePage {
  readonly turns: readonly PagedTurn[];
  /** The turn that was asked for, where it is not of the class that was. */
  readonly outsider: PagedTurn | null;
  readonly page: number;
  readonly pages: number;
  /** Of the class that was asked for. */
  readonly total: number;
}

export interface ListedTurn {
  readonly seq: number;
  readonly class: TurnClass;
}

export interface Turns<Listed extends ListedTurn> {
  /** In the order in which they happened. */
  readonly listed: readonly Listed[];
  /** Redacted. */
  read(turn: Listed): StoredTurn;
  isAbandoned(turn: Listed): boolean;
}

export function pageOf<Listed extends ListedTurn>(turns: Turns<Listed>, query: TimelineQuery): TimelinePage {
  const fits = (turn: Listed): boolean => turn.class === query.class;
  const listed = query.class ? turns.listed.filter(fits) : turns.listed;
  const pages = Math.max(1, Math.ceil(listed.length / TURNS_A_PAGE));
  const wanted = query.turn ? Math.ceil(countUpTo(listed, Number(query.turn)) / TURNS_A_PAGE) : Number(query.page ?? 1);
  const page = Math.min(Math.max(1, wanted), pages);
  const outsider = query.class && turns.listed.find((turn) => turn.seq === Number(query.turn) && !fits(turn));
  return {
    turns: listed.slice((page - 1) * TURNS_A_PAGE, page * TURNS_A_PAGE).map((turn) => toPaged(turns, turn)),
    outsider: outsider ? toPaged(turns, outsider) : null,
    page,
    pages,
    total: listed.length,
  };
}

export function wholeTurnOf<Listed extends ListedTurn>(turns: Turns<Listed>, query: TurnQuery): { turn: PagedTurn } {
  const wanted = turns.listed.find(({ seq }) => seq === Number(query.turn));
  if (!wanted) throw new KitError('not_found', `There is no turn #${query.turn}.`);
  return { turn: toPaged(turns, wanted, CHARS_OF_A_WHOLE_TURN) };
}

/**
 * The turn's position, or that of the nearest before it. An inserted turn is out of order, so its number is tried
 * first.
 */
function countUpTo(turns: readonly ListedTurn[], seq: number): number {
  return turns.findIndex((turn) => turn.seq === seq) + 1 || turns.findLastIndex((turn) => turn.seq < seq) + 1;
}

function toPaged<Listed extends ListedTurn>(turns: Turns<Listed>, listed: Listed, maxChars?: number): PagedTurn {
  const turn = turns.read(listed);
  const { kind, ts, tool, exitCode, failed, reads, todos } = turn;
  const prose = proseOf(turn);
  const body = keepStart(prose ?? bodyOf(turn), maxChars ?? (prose ? CHARS_OF_A_REPLY : CHARS_IN_A_PAGE), 'characters');
  const { edits, omitted } = keepEdits(editsOf(turn), maxChars ?? CHARS_OF_AN_EDIT);
  return {
    ...{ seq: listed.seq, class: turn.class, kind, ts, tool, exitCode, failed, reads, todos },
    text: printable(body.text),
    isMarkdown: prose !== undefined,
    edits,
    omittedChars: edits.length > 0 ? omitted : body.omitted,
    abandoned: turns.isAbandoned(listed),
  };
}

function proseOf({ kind, text, plan, report, files }: StoredTurn): string | undefined {
  if (kind === 'call') return files ? undefined : plan?.text;
  return kind === 'message' || kind === 'reasoning' || kind === 'summary' || report ? text.trimEnd() : undefined;
}

/** A command reads better than the arguments that hold it, and a turn with no text stands for what it carries. */
function bodyOf({ kind, command, text, subagent, todos, files }: StoredTurn): string {
  if (kind === 'call' && command !== undefined) return `$ ${command}`;
  const attached = subagent ?? (text === '' ? (todos ?? files) : undefined);
  return [command && `$ ${command}`, text.trimEnd(), attached && JSON.stringify(attached, undefined, 2)]
    .filter(Boolean)
    .join('\n');
}
