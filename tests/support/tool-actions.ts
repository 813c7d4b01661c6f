export const shell = (command: string) => ({ type: 'shell', command });
export const reads = (...paths: string[]) => ({ type: 'files', reads: paths, writes: [] });
export const writes = (...paths: string[]) => ({ type: 'files', reads: [], writes: paths });
