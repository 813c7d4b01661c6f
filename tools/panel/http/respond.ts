import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Panel } from '../panel.ts';
import { ROUTES } from '../routes.ts';
import type { Asset } from './assets.ts';
import { readJsonBody } from './body.ts';
import { asFailure, Failure } from './failure.ts';
import { admit } from './guard.ts';
import type { Route } from './route.ts';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // The browser itself then refuses to parse any string as HTML.
  "require-trusted-types-for 'script'",
];

const HEADERS = {
  'Content-Security-Policy': CONTENT_SECURITY_POLICY.join('; '),
  'Cache-Control': 'no-store',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'X-Frame-Options': 'DENY',
};

const API: ReadonlyMap<string, Route<unknown, object>> = new Map(Object.entries(ROUTES));

export interface Site {
  readonly panel: Panel;
  readonly token: string;
  readonly assets: ReadonlyMap<string, Asset>;
  /** Tells of a failure that nobody foresaw. */
  log(message: string): void;
}

/** Answers one request. It never rejects. */
export async function respond(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const abandoned = new AbortController();
  response.on('close', () => abandoned.abort());
  try {
    send(response, 200, await answer(site, request, abandoned.signal));
  } catch (error) {
    if (abandoned.signal.aborted) return;
    const { code, message, details, status } = asFailure(error);
    if (code === 'INTERNAL')
      site.log(`handoff-panel: internal error: ${error instanceof Error ? error.stack : message}`);
    const failure = { ...details, ok: false, code, message };
    send(response, status, isForAPerson(request) ? { type: 'text/plain', content: message } : json(failure));
  }
}

async function answer({ panel, token, assets }: Site, request: IncomingMessage, signal: AbortSignal): Promise<Asset> {
  const [path = '', ...afterMark] = (request.url ?? '').split('?');
  const query = new URLSearchParams(afterMark.join('?'));
  admit(request, query, token);
  query.delete('token');

  const method = request.method === 'HEAD' ? 'GET' : request.method;
  const asset = assets.get(path);
  if (asset && method === 'GET') return asset;
  const route = API.get(`${method} ${path}`);
  if (!route) {
    const exists = asset || API.has(`GET ${path}`) || API.has(`POST ${path}`);
    throw exists
      ? new Failure('BAD_METHOD', `This address does not take ${method}.`)
      : new Failure('NOT_FOUND', 'There is nothing at this address.');
  }
  const input = route.parse(method === 'GET' ? Object.fromEntries(query) : await readJsonBody(request));
  return json({ ok: true, ...(await route.handle(panel, input, signal)) });
}

/** A browser that opens or reloads a page, as opposed to a script's call. */
function isForAPerson({ headers }: IncomingMessage): boolean {
  return headers['sec-fetch-dest'] === 'document';
}

function json(value: object): Asset {
  return { type: 'application/json', content: JSON.stringify(value) };
}

function send(response: ServerResponse, status: number, { type, content }: Asset): void {
  const described = { 'Content-Type': `${type}; charset=utf-8`, 'Content-Length': Buffer.byteLength(content) };
  response.writeHead(status, { ...HEADERS, ...described }).end(content);
}
