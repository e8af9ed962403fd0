import { toast } from 'sonner';
import { request } from './http';

const LINK_LIFE_MS = 60_000;

async function save(url: string, name: string): Promise<void> {
  const bytes = await (await request(url)).arrayBuffer();
  // Untyped, so that no browser would show it as a page of this origin.
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}

/** Unlike a plain link, this can say why a download failed. */
export function download(url: string, name: string): void {
  save(url, name).catch((error: Error) => toast.error(`Could not download ${name}. ${error.message}`));
}
