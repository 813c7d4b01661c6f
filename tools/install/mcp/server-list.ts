import type { McpSetup } from '../../harnesses/contract/mcp.ts';
import type { JsonObject } from '../../lib/json/json.ts';
import type { Added } from '../copy/record.ts';
import { readJsonList } from './json-list.ts';
import { readTomlList } from './toml/list.ts';
import { readYamlList } from './yaml-list.ts';

const READERS = { json: readJsonList, toml: readTomlList, yaml: readYamlList };

/** A harness's file of MCP servers, as it is now. An edit returns the new text, and leaves the rest as it stands. */
export interface ServerList {
  /** Whatever stands under our name, whoever put it there. */
  readonly entry: unknown;
  /** How much an entry would add to it. */
  readonly lacks: Added;
  withEntry(entry: JsonObject): string;
  /** `undefined` where the file was added with the entry, and holds nothing else. */
  withoutEntry(added: Added): string | undefined;
}

/** Throws a `KitError` where the file cannot be understood. */
export function readServerList(file: string, setup: McpSetup): ServerList {
  return READERS[setup.syntax](file, setup);
}
