import { messageOf } from '../../lib/errors/errors.ts';
import { asObject, tryParseJson } from '../../lib/json/json.ts';
import { packageVersion } from '../../lib/places/package-files.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { tryProgram } from './try-command.ts';

const PROTOCOL_VERSION = '2025-06-18';

/** Starts an MCP server as a harness would, and greets it. Returns how it failed, as the end of a sentence. */
export async function tryServer(command: readonly string[], surroundings: Surroundings): Promise<string | undefined> {
  const clientInfo = { name: 'handoff-kit', version: packageVersion() };
  const params = { protocolVersion: PROTOCOL_VERSION, capabilities: {}, clientInfo };
  const greeting = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params });
  try {
    const { stdout, failure } = await tryProgram(command, `${greeting}\n`, surroundings);
    const { capabilities } = asObject(asObject(tryParseJson(stdout)).result);
    return failure ?? (asObject(capabilities).tools ? undefined : 'it does not answer the handshake with its tools');
  } catch (error) {
    return messageOf(error).replace(/\.$/, '');
  }
}
