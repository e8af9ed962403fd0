import type { Tone } from '@/components/ui/badge';
import type { ScriptNotes } from '@/lib/trace/notes';
import type { Outcome } from '@/lib/trace/step';

export const OUTCOMES: Record<Outcome, { label: string; tone: Tone }> = {
  ok: { label: 'success', tone: 'good' },
  warning: { label: 'warning', tone: 'warn' },
  error: { label: 'error', tone: 'bad' },
  pending: { label: 'running', tone: 'accent' },
  unanswered: { label: 'no result', tone: 'muted' },
};

export function scriptFacts(script: ScriptNotes | undefined): string[] {
  if (!script) return [];
  const { exitCode, sandbox, network } = script;
  const reach = { used: ', used the network', unused: ', network allowed', none: ', no network' }[network ?? 'none'];
  return [`exit ${exitCode}`, sandbox === 'No sandbox' ? sandbox : sandbox + reach];
}
