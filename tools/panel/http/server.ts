import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { hasErrorCode, KitError } from '../../lib/errors/errors.ts';
import { nodeCrypto } from '../../lib/process/slow-builtins.ts';
import { redactingFor } from '../../lib/redaction/scope.ts';
import type { Panel } from '../panel.ts';
import { loadAssets } from './assets.ts';
import { respond, type Site } from './respond.ts';

/** The browser keeps the language and the theme by port, so the same one is taken whenever it is free. */
export const USUAL_PORT = 7319;
const LOOPBACK = '127.0.0.1';
const TOKEN_BYTES = 24;

export interface RunningServer {
  /** With the token. */
  readonly url: string;
  readonly port: number;
  close(): void;
}

export async function startServer(
  panel: Panel,
  wantedPort: number | undefined,
  log: Site['log'],
): Promise<RunningServer> {
  const token = nodeCrypto().randomBytes(TOKEN_BYTES).toString('hex');
  const site = { panel, token, log, assets: loadAssets(token) };
  // Each request reads the user's rules of redaction anew.
  const server = createServer(
    (request, response) => void redactingFor(panel.surroundings, () => respond(site, request, response)),
  );
  if (!(await tryListening(server, wantedPort ?? USUAL_PORT))) {
    const hasMoved = wantedPort === undefined && (await tryListening(server, 0));
    if (!hasMoved) throw new KitError('io', `Port ${wantedPort} is in use or reserved. --port 0 takes any free one.`);
  }
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${LOOPBACK}:${port}/?token=${token}`,
    port,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

async function tryListening(server: Server, port: number): Promise<boolean> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return true;
  } catch (error) {
    if (hasErrorCode(error, 'EADDRINUSE', 'EACCES')) return false;
    throw error;
  }
}
