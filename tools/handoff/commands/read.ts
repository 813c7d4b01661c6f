import { defineVerb } from '../../lib/cli/verb.ts';
import { redactStrings } from '../../lib/redaction/redact.ts';
import { readConversation } from '../../transcript/transcript.ts';
import { CLASS_OF_KIND, type Turn, type TurnClass } from '../../transcript/turn.ts';
import { withTranscript } from '../build/open-source.ts';
import { formatTurn } from '../store/select-turns.ts';

type PlainTurn = Pick<
  Turn,
  'kind' | 'text' | 'ts' | 'tool' | 'callId' | 'command' | 'exitCode' | 'failed' | 'files'
> & {
  readonly class: TurnClass;
};

export const verb = defineVerb({
  usage: 'FILE',
  description: `Prints the conversation in a session file of any known format, with secrets redacted and rewound turns left out.
Nothing is stored, and all of it is held in memory. - is standard input.`,
  positionals: ['FILE'],
  options: {},
  examples: ['handoff read session.jsonl', 'handoff read session.jsonl --json | jq .turns'],
  exitCodes: { 0: 'Done', 1: 'A read failed', 2: 'Bad arguments, or an absent file', 4: 'Not one usable turn' },
  async run({ positionals: [file = ''], json, surroundings, io }) {
    const { info, turns, warnings } = await withTranscript(file, surroundings.cwd, readConversation, io.stdin);
    const { id, harness, cwd, model } = info;
    const transcript = redactStrings({ id, harness, cwd, model, turns: turns.map(plainTurn), warnings });
    for (const warning of transcript.warnings) io.warn(warning);
    return { json: transcript, text: json ? undefined : transcript.turns.map(formatTurn).join('') };
  },
});

function plainTurn({ kind, text, ts, tool, callId, command, exitCode, failed, files }: Turn): PlainTurn {
  const facts = Object.entries({ ts, tool, callId, command, exitCode, failed, files });
  const known = Object.fromEntries(facts.filter(([, value]) => value !== undefined));
  return { class: CLASS_OF_KIND[kind], kind, text, ...known };
}
