import fs from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { decodeText } from '../../lib/text/encoding.ts';
import { codexHome } from './folders.ts';

/** The sandbox alone leaks: a command that the user's rules allow runs outside it, and a hook can grant more. */
const SANDBOX = ['-s', 'read-only', '-c', 'approval_policy=never', '--ignore-rules', '--disable', 'hooks'];

/** Set as keys, because `--disable` fails on a release that lacks the feature. */
const NO_PLUGINS = ['-c', 'features.plugins=false', '-c', 'features.apps=false'];

const KEY = String.raw`(?:[\w-]+|"[^"]*"|'[^']*')`;
const TABLE_HEADER = /^\s*\[+([^\]]*)\]+\s*(?:#.*)?\s*$/;
const ASSIGNMENT = new RegExp(String.raw`^\s*(${KEY}(?:\s*\.\s*${KEY})*)\s*=`);

/** MCP servers run outside the sandbox, and only switching each off by name keeps the user's model provider. */
export function lockDownArgs(surroundings: Surroundings): string[] {
  const config = unlessMissing(() => decodeText(fs.readFileSync(path.join(codexHome(surroundings), 'config.toml'))));
  const switchedOff = serverNames(config ?? '').map((name) => `'${name}'={enabled=false}`);
  const noServers = switchedOff.length > 0 ? ['-c', `mcp_servers={${switchedOff.join(',')}}`] : [];
  return [...SANDBOX, ...NO_PLUGINS, ...noServers];
}

/** The second part of every key under `mcp_servers`, whether a table's header or a dotted key spells it. */
function serverNames(toml: string): string[] {
  const names = new Set<string>();
  let table: string[] = [];
  for (const line of toml.replace(/"""[\s\S]*?"""|'''[\s\S]*?'''/g, '""').split('\n')) {
    const header = TABLE_HEADER.exec(line)?.[1];
    if (header !== undefined) table = keyParts(header);
    const [section, name] = [...table, ...keyParts(ASSIGNMENT.exec(line)?.[1] ?? '')];
    if (section === 'mcp_servers' && name !== undefined) names.add(name);
  }
  return [...names];
}

function keyParts(dottedKey: string): string[] {
  return (dottedKey.match(new RegExp(KEY, 'g')) ?? []).map((part) => part.replace(/^["']|["']$/g, ''));
}
