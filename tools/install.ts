#!/usr/bin/env node
import { INSTALL } from './install/verbs.ts';
import { runProgram } from './lib/cli/main.ts';

runProgram(INSTALL);
