#!/usr/bin/env node
import { runProgram } from './lib/cli/main.ts';
import { PANEL } from './panel/verbs.ts';

runProgram(PANEL);
