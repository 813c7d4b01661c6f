#!/usr/bin/env node
import { runProgram } from './lib/cli/main.ts';
import { REVIEW } from './review/verbs.ts';

runProgram(REVIEW);
