#!/usr/bin/env node
import { HANDOFF } from './handoff/verbs.ts';
import { runProgram } from './lib/cli/main.ts';
import { MCP } from './mcp/verbs.ts';

runProgram({ ...HANDOFF, verbs: { ...HANDOFF.verbs, ...MCP.verbs } });
