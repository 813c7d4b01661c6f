#!/usr/bin/env node
import { runProgram } from './lib/cli/main.ts';
import { QA } from './qa/verbs.ts';

runProgram(QA);
