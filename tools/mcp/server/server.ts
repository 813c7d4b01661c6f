import { asObject, isObject, type JsonObject } from '../../lib/json/json.ts';
import { packageVersion } from '../../lib/places/package-files.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { ellipsize } from '../../lib/text/budget.ts';
import { suggestNearest } from '../../lib/text/nearest.ts';
import type { Answer } from '../call/request.ts';
import type { Request, Server } from '../protocol/connection.ts';
import { RpcError } from '../protocol/messages.ts';
import {
  type Client,
  clientOfHandshake,
  clientOfRequest,
  isStateless,
  META,
  ONLY_REVISION_WITH_BATCHES,
  REVISIONS,
} from '../protocol/revisions.ts';
import { describeTool } from '../tools/describe.ts';
import { findTool, INSTRUCTIONS, TOOLS } from '../tools/index.ts';
import { Pages, READ_MORE } from './pages.ts';
import { ASK_FOR_ROOTS, Roots } from './roots.ts';
import { Runner } from './runner.ts';

const CAPABILITIES = { tools: {} };
/** The tools are the same for everyone, and change only with the installed release. */
const CACHING = { ttlMs: 300_000, cacheScope: 'public' };
const MAX_QUOTED_NAME = 80;

/** `folders` are those that the user named, if any. */
export function createServer(surroundings: Surroundings, folders: readonly string[]): Server {
  const serverInfo = { name: 'handoff-kit', title: 'Handoff Kit', version: packageVersion() };
  const about = { capabilities: CAPABILITIES, instructions: INSTRUCTIONS };
  const [roots, runner, pages] = [new Roots(surroundings, folders), new Runner(surroundings), new Pages()];
  let greeted: Client | undefined;

  async function serve(request: Request, client: Client): Promise<object> {
    const { method, params } = request;
    if (method === 'tools/call') return callTool(request, client);
    if (method === 'server/discover') return { supportedVersions: REVISIONS, ...about, ...CACHING };
    if (method !== 'tools/list') throw new RpcError('unknownMethod', `Unknown method ${quoted(method)}.`);
    if (params.cursor) throw new RpcError('invalidParams', 'The list has one page, so it takes no cursor.');
    const tools = [...(await Promise.all(TOOLS.map(describeTool))), READ_MORE];
    return { tools, ...(isStateless(client) && CACHING) };
  }

  async function callTool(request: Request, client: Client): Promise<object> {
    const { name, input } = readToolCall(request.params);
    if (name === READ_MORE.name) return toolResult(pages.next(input.cursor));
    const served = await roots.folders(request, client);
    if (!served) return ASK_FOR_ROOTS;
    const answer = await runner.run({ tool: name, input, folders: served, client: client.name }, request.signal);
    return toolResult(pages.first(answer));
  }

  return {
    async answer(request) {
      if (request.method === 'ping') return {};
      if (request.method === 'initialize') {
        greeted = clientOfHandshake(request.params);
        return { protocolVersion: greeted.revision, serverInfo, ...about };
      }
      const client = clientOfRequest(request.params, greeted);
      const result = await serve(request, client);
      return isStateless(client) ? { resultType: 'complete', ...result, _meta: { [META.server]: serverInfo } } : result;
    },
    notice(method) {
      if (method === 'notifications/roots/list_changed') roots.forget();
    },
    takesBatches: () => greeted?.revision === ONLY_REVISION_WITH_BATCHES,
  };
}

function readToolCall({ name, arguments: input }: JsonObject): { name: string; input: JsonObject } {
  if (typeof name !== 'string') throw new RpcError('invalidParams', '"name" must be a string.');
  if (name !== READ_MORE.name && !findTool(name)) {
    const names = [...TOOLS, READ_MORE].map((tool) => tool.name);
    const suggestion = suggestNearest(ellipsize(name, MAX_QUOTED_NAME), names);
    throw new RpcError('invalidParams', `Unknown tool ${quoted(name)}.${suggestion}`);
  }
  if (!isObject(input ?? {})) throw new RpcError('invalidParams', '"arguments" must be an object.');
  return { name, input: asObject(input) };
}

function toolResult({ text, isError }: Answer): object {
  return { content: [{ type: 'text', text }], isError };
}

function quoted(name: string): string {
  return `"${ellipsize(name, MAX_QUOTED_NAME)}"`;
}
