#!/usr/bin/env node
import { HANDOFF } from './handoff/verbs.ts';
import { runProgram } from './lib/cli/main.ts';

runProgram(HANDOFF);
