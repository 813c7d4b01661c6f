#!/usr/bin/env node
import { runProgram } from './lib/cli/main.ts';
import { RUNTIME } from './runtime/verbs.ts';

runProgram(RUNTIME);
