import { isDeepStrictEqual } from 'node:util';
import type { McpSetup } from '../../harnesses/contract/mcp.ts';
import { asArray, type JsonObject } from '../../lib/json/json.ts';
import { REVIEWING_VARIABLE } from '../../review/actor.ts';
import type { Scope } from '../scope.ts';
import { addedWords, serverCommand } from './command.ts';

/** They decide which store and config a command uses, which repository it finds, and who it acts as. */
const OWN_VARIABLES = [
  'HANDOFFS_ROOT',
  'AGENT_HANDOFF_STATE_DIR',
  'HANDOFF_AGENT_ID',
  REVIEWING_VARIABLE,
  'XDG_CONFIG_HOME',
  'XDG_DATA_HOME',
  'APPDATA',
  'LOCALAPPDATA',
  'GIT_CEILING_DIRECTORIES',
];

/**
 * The entry for the copy in `folder`. What the user or the harness has added to the present one stays, such as a timeout
 * or the approval of a tool. Variables are listed by name: their values are those of each session.
 */
export function entryFor(folder: string, setup: McpSetup, scope: Scope, present: JsonObject | undefined): JsonObject {
  const fresh = setup.entry([...serverCommand(folder, scope), ...addedWords(setup.commandOf(present ?? {}))]);
  const entry = { ...fresh, ...present, ...startingKeys(fresh, setup) };
  if (!setup.variablesKey) return entry;
  const listed = asArray(present?.[setup.variablesKey]);
  const needed = new Set([...OWN_VARIABLES, ...scope.targets.flatMap(({ variables }) => variables)]);
  return { ...entry, [setup.variablesKey]: [...listed, ...[...needed].filter((name) => !listed.includes(name))] };
}

/** The keys that hold the command. They are found by comparing the entry with one for another command. */
function startingKeys(entry: JsonObject, setup: McpSetup): JsonObject {
  const other = setup.entry(['']);
  return Object.fromEntries(Object.entries(entry).filter(([key, value]) => !isDeepStrictEqual(value, other[key])));
}
