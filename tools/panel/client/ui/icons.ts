const SVG = 'http://www.w3.org/2000/svg';
const RING = 'M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18';

/** Strokes on a grid of 24. */
const PATHS = {
  handoff: 'M5 9h13l-3.5-3.5M19 15H6l3.5 3.5',
  folder: 'M3 6h6l2 2.5h10V19H3z',
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18`,
  contrast: `${RING}M12 3v18M12 8h7.5M12 12h9M12 16h7.5`,
  passed: `${RING}M8 12.5l3 3l5-6.5`,
  failed: `${RING}M9 9l6 6M15 9l-6 6`,
  pending: RING,
  info: `${RING}M12 11v5M12 8v.01`,
  warning: 'M12 4l9.5 16h-19zM12 10v4M12 17v.01',
  seal: 'M12 3l8 3v6c0 4.5-3.5 7.5-8 9c-4.5-1.5-8-4.5-8-9V6zM9 12l2 2l4-4.5',
  plus: 'M12 5v14M5 12h14',
  close: 'M6 6l12 12M18 6L6 18',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  search: 'M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 1 0 0-13M15.5 15.5L20 20',
  diff: 'M6 3h9l4 4v14H6zM12.5 8v5M10 10.5h5M10 16.5h5',
  chat: 'M4 5h16v11H10l-4 4v-4H4z',
  onward: 'M4 12h15M13 6l6 6l-6 6',
  previous: 'M15 6l-6 6l6 6',
  next: 'M9 6l6 6l-6 6',
  first: 'M17 6l-6 6l6 6M7 6v12',
  last: 'M7 6l6 6l-6 6M17 6v12',
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  svg.classList.add('icon', `icon-${name}`);
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', PATHS[name]);
  return svg;
}
