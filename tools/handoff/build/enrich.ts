import type { Home } from '../../lib/handoff-root.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import type { Turn } from '../../transcript/turn.ts';
import { recogniseOurText } from '../continuation/inheritance.ts';
import type { WorkContext } from '../digest/work-context.ts';
import { OUR_PROMPT } from '../sessions/describe.ts';
import type { EnrichedTurn } from './stored-turn.ts';
import { reportOn } from './subagents.ts';

/** Adds to each turn of this session what its reader cannot know: what other files say, and which text is our own. */
export function enricher(
  home: Home,
  id: string,
  format: TranscriptFormat,
  context: WorkContext,
): (turn: Turn) => EnrichedTurn {
  return (turn) => {
    if (turn.subagent) return { ...turn, subagent: reportOn(turn.subagent, format, context) };
    // A reviewer's report reaches the implementer in the user's role, and must not pass for the user's words.
    if (turn.kind === 'prompt' && OUR_PROMPT.test(turn.text)) return { ...turn, kind: 'context' };
    return recogniseOurText(turn, id, home);
  };
}
