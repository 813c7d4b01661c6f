// A prompt is too long for an argument, so a terminal session's first message only points at its file.

const POINTER = /My message is in the file @?"?(.+?)"? - read all of it first/;

/** `preface` is one line of our own. */
export function pointerTo(file: string, preface: string | undefined): string {
  const pointer = `My message is in the file ${file} - read all of it first, then act on it.`;
  return preface ? `${preface} ${pointer}` : pointer;
}

export function promptFileNamedIn(message: string): string | undefined {
  return POINTER.exec(message)?.[1];
}
