import type { ToolFormat } from '../tool-format.ts';

export const JAVASCRIPT_BUILDS: readonly ToolFormat[] = [
  {
    tool: 'vite build',
    kind: 'build',
    failed: [/^[x✗] Build failed in /],
    passed: [/^✓ built in [\d.]+(?:ms|s|m \d+s)$/],
    failure: [/^error during build:$/],
    failureSamples: ['✗ Build failed in 41ms', 'error during build:'],
  },
  {
    tool: 'next build',
    kind: 'build',
    failed: [/^Failed to compile\.$/, /^> Build (?:error occurred|failed because of )/],
    // Types are checked and pages rendered after "Compiled successfully", so only the table of routes closes a build.
    partPassed: [/^[○●ƒλ] +\((?:Static|SSG|Dynamic|Server)\) +\w/],
    failure: [/^Error occurred prerendering page /, /^.{0,4}Next\.js build worker exited with code: [1-9]/],
    sum: (closingLines) => (closingLines.every((line) => /^[○●ƒλ]/.test(line)) ? 'all routes built' : ''),
    failureSamples: ['Failed to compile.', '> Build error occurred'],
  },
  {
    tool: 'webpack',
    kind: 'build',
    failed: [/^(?:\S+ \()?webpack [\d.]+\)? compiled with \d+ errors?/],
    passed: [/^(?:\S+ \()?webpack [\d.]+\)? compiled (?:successfully|with \d+ warnings?)/],
    failureSamples: ['ERROR in ./src/index.js 1:0-19', 'webpack 5.99.0 compiled with 1 error in 210 ms'],
  },
  {
    tool: 'tsup',
    kind: 'build',
    failed: [/^(?:ESM|CJS|IIFE|DTS) Build (?:failed|error)$/],
    partPassed: [/^(?:ESM|CJS|IIFE|DTS) \S+ Build success in \d+ms$/],
    starts: [/^(?:ESM|CJS|IIFE|DTS) Build start$/],
    sum: (closingLines) => (closingLines.every((line) => line.includes('success')) ? 'Build success' : ''),
    failureSamples: ['ESM Build failed', 'DTS Build error'],
  },
];
