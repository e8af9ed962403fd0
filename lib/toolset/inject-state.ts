import { fillPlaceholders } from '../skills/placeholders';
import { foldArtifacts } from '../trace/files';
import { pastCalls, type Turn } from './tool';

export function injectState(text: string, turn: Turn): { text: string; missing: string[] } {
  return fillPlaceholders(text, {
    state: turn.state,
    artifact(path: string): string | undefined {
      const latest = foldArtifacts(pastCalls(turn)).get(path)?.at(-1);
      const bytes = latest && turn.blobs.get(latest.hash);
      return bytes && new TextDecoder().decode(bytes);
    },
  });
}
