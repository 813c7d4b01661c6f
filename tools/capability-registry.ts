#!/usr/bin/env node
import { CAPABILITIES } from './capabilities/verbs.ts';
import { runProgram } from './lib/cli/main.ts';

runProgram(CAPABILITIES);
