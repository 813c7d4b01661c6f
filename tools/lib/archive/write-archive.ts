import fs from 'node:fs';
import { type ByteSource, chunksOf, descriptorSource, openUnlinkedFile, spoolFrom } from '../files/byte-source.ts';
import { gzipped } from './gzip.ts';
import { BLOCK_BYTES, encodeHeader, paddingOf } from './tar-header.ts';

export type AddEntry = (name: string, content: ByteSource) => void;

/** A `.tar.gz` of the files that `fill` adds. The caller closes it. Memory does not grow with the files. */
export async function writeArchive(fill: (add: AddEntry) => void): Promise<ByteSource> {
  const now = new Date();
  const tar = spoolFrom('the archive', (descriptor) => {
    fill((name, content) => {
      fs.writeFileSync(descriptor, encodeHeader(name, content.size, now));
      for (const chunk of chunksOf(content)) fs.writeFileSync(descriptor, chunk);
      fs.writeFileSync(descriptor, Buffer.alloc(paddingOf(content.size)));
    });
    fs.writeFileSync(descriptor, Buffer.alloc(2 * BLOCK_BYTES));
  });
  try {
    return await compress(tar);
  } finally {
    tar.close();
  }
}

async function compress(tar: ByteSource): Promise<ByteSource> {
  const descriptor = openUnlinkedFile();
  try {
    for await (const chunk of gzipped(tar)) fs.writeFileSync(descriptor, chunk);
    return descriptorSource(tar.name, descriptor, fs.fstatSync(descriptor).size);
  } catch (error) {
    fs.closeSync(descriptor);
    throw error;
  }
}
