import { readFileSync } from 'node:fs';
import { KitError, unlessMissing } from '../../lib/errors/errors.ts';
import { packagePath } from '../../lib/places/package-files.ts';

export interface Asset {
  readonly type: string;
  readonly content: string;
}

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
  <rect width="24" height="24" rx="6" fill="#4f5bd5"/>
  <path d="M6 9h11l-3-3M18 15H7l3 3" fill="none" stroke="#fff" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/>
</svg>
`;

/** All that is ever served besides the API, read once at the start: no request names a file. */
export function loadAssets(token: string): ReadonlyMap<string, Asset> {
  return new Map([
    ['/', { type: 'text/html', content: page(token) }],
    ['/client.js', { type: 'text/javascript', content: readBuilt('client.js') }],
    ['/client.css', { type: 'text/css', content: readBuilt('client.css') }],
    ['/icon.svg', { type: 'image/svg+xml', content: ICON }],
  ]);
}

function page(token: string): string {
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Handoff Kit</title>
    <link rel="icon" href="/icon.svg?token=${token}">
    <link rel="stylesheet" href="/client.css?token=${token}">
    <script defer src="/client.js?token=${token}"></script>
  </head>
  <body><noscript>The panel needs JavaScript.</noscript></body>
</html>
`;
}

function readBuilt(name: string): string {
  const file = packagePath('dist', 'panel', name);
  const content = unlessMissing(() => readFileSync(file, 'utf8'));
  if (content === undefined) throw new KitError('io', `${file} is missing. In a checkout, "npm run build" makes it.`);
  return content;
}
