#!/usr/bin/env node
import { KIT } from './door/kit.ts';
import { runProgram } from './lib/cli/main.ts';

runProgram(KIT);
