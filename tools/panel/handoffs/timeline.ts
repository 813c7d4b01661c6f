import { withHandoffCure } from '../../handoff/store/cure.ts';
import { locateHandoff } from '../../handoff/store/locate.ts';
import { TIMELINE } from '../../handoff/store/manifest.ts';
import type { StoredTurn } from '../../handoff/store/timeline.ts';
import { fileOf, withView } from '../../handoff/store/view.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { readRange, withFile } from '../../lib/files/byte-source.ts';
import { rangesInclude, type SeqRange } from '../../lib/ledger/ranges.ts';
import { parseRecord } from '../../lib/ledger/reader.ts';
import { keepStart } from '../../lib/text/budget.ts';
import { printable } from '../../lib/text/printable.ts';
import type { TurnClass } from '../../transcript/turn.ts';
import type { Panel } from '../panel.ts';
import type { Reference } from '../requests.ts';
import type { IndexedTurn } from './timeline-index.ts';

const TURNS_A_PAGE = 50;
const CHARS_IN_A_PAGE = 2_000;
const CHARS_OF_A_WHOLE_TURN = 1_000_000;
const TRIES_AGAINST_A_WRITER = 5;

export interface TimelineQuery extends Reference {
  /** The page that holds this turn, or the nearest one before it. */
  readonly turn?: string;
  /** From 1. It counts only where no turn is given. */
  readonly page?: string;
  readonly class?: TurnClass;
}

export interface PagedTurn extends Pick<StoredTurn, 'class' | 'kind' | 'ts' | 'tool' | 'exitCode' | 'failed' | 'text'> {
  readonly seq: number;
  readonly abandoned: boolean;
  readonly omittedChars: number;
}

export interface TimelinePage {
  readonly turns: readonly PagedTurn[];
  readonly page: number;
  readonly pages: number;
  /** Of the class that was asked for. */
  readonly total: number;
}

interface OpenTimeline {
  readonly file: string;
  readonly live: readonly SeqRange[];
  readonly index: readonly IndexedTurn[];
}

export async function readTimelinePage(panel: Panel, query: TimelineQuery): Promise<TimelinePage> {
  const timeline = await openTimeline(panel, query.id);
  const listed = query.class ? timeline.index.filter((turn) => turn.class === query.class) : timeline.index;
  const pages = Math.max(1, Math.ceil(listed.length / TURNS_A_PAGE));
  const wanted = query.turn ? Math.ceil(countUpTo(listed, Number(query.turn)) / TURNS_A_PAGE) : Number(query.page ?? 1);
  const page = Math.min(Math.max(1, wanted), pages);
  const shown = listed.slice((page - 1) * TURNS_A_PAGE, page * TURNS_A_PAGE);
  return { turns: readTurns(timeline, shown, CHARS_IN_A_PAGE), page, pages, total: listed.length };
}

export async function readWholeTurn(panel: Panel, query: Reference & { turn: string }): Promise<{ turn: PagedTurn }> {
  const timeline = await openTimeline(panel, query.id);
  const wanted = timeline.index.filter(({ seq }) => seq === Number(query.turn));
  const [turn] = readTurns(timeline, wanted, CHARS_OF_A_WHOLE_TURN);
  if (!turn) throw new KitError('not_found', `This handoff has no turn #${query.turn}.`);
  return { turn };
}

async function openTimeline(panel: Panel, reference: string): Promise<OpenTimeline> {
  const { folder } = locateHandoff(panel.home(), reference);
  for (let attempt = 0; attempt < TRIES_AGAINST_A_WRITER; attempt++) {
    const { file, live, ...shape } = withView(folder, (view) => ({
      ...view.manifest.timeline,
      file: fileOf(view, TIMELINE),
    }));
    const index = await panel.timelines.of(file, shape).catch((error: unknown) => {
      throw withHandoffCure(error, folder);
    });
    if (index) return { file, live, index };
  }
  throw new KitError('wrong_state', 'This handoff is being built. Try again in a moment.');
}

/** An inserted turn lies among lower numbers, so it is looked for by its own first. */
function countUpTo(turns: readonly IndexedTurn[], seq: number): number {
  return turns.findIndex((turn) => turn.seq === seq) + 1 || turns.findLastIndex((turn) => turn.seq < seq) + 1;
}

function readTurns({ file, live }: OpenTimeline, wanted: readonly IndexedTurn[], maxChars: number): PagedTurn[] {
  return withFile(file, (source) =>
    wanted.map(({ offset, bytes }) => {
      const turn = parseRecord<StoredTurn>(readRange(source, offset, offset + bytes));
      const { seq, kind, ts, tool, exitCode, failed } = turn;
      const { text, omitted } = keepStart(bodyOf(turn), maxChars, 'characters');
      const facts = { seq, class: turn.class, kind, ts, tool, exitCode, failed };
      return { ...facts, text: printable(text), omittedChars: omitted, abandoned: !rangesInclude(live, seq) };
    }),
  );
}

/** A command reads better than the arguments that hold it, and a turn with no text stands for what it carries. */
function bodyOf({ kind, command, text, subagent, todos, files }: StoredTurn): string {
  if (kind === 'call' && command !== undefined) return `$ ${command}`;
  const attached = subagent ?? (text === '' ? (todos ?? files) : undefined);
  return [command && `$ ${command}`, text.trimEnd(), attached && JSON.stringify(attached, undefined, 2)]
    .filter(Boolean)
    .join('\n');
}
