import type {
  LanguageModelV4Content,
  LanguageModelV4Reasoning,
  LanguageModelV4StreamPart,
  LanguageModelV4Text,
  SharedV4ProviderMetadata,
} from '@ai-sdk/provider';
import type { Dialect } from './dialect';
import { BadReply } from './limits';
import type { Outcome } from './to-reply';

type Block = LanguageModelV4Text | LanguageModelV4Reasoning;

/** Gathers a stream into what the same call would have returned whole. */
export async function readStream(
  stream: ReadableStream<LanguageModelV4StreamPart>,
  dialect: Dialect,
  onText: (text: string) => void,
): Promise<Outcome> {
  const content: LanguageModelV4Content[] = [];
  const open = new Map<string, Block>();
  let servedModel: string | undefined;
  let outcome: Outcome | undefined;

  function blockOf(type: Block['type'], id: string): Block {
    let block = open.get(type + id);
    if (!block) {
      block = { type, text: '' } as Block;
      open.set(type + id, block);
      content.push(block);
    }
    return block;
  }

  for await (const part of stream as unknown as AsyncIterable<LanguageModelV4StreamPart>) {
    switch (part.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end':
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end': {
        const block = blockOf(part.type.startsWith('text') ? 'text' : 'reasoning', part.id);
        if ('delta' in part) block.text += part.delta;
        if (part.providerMetadata) block.providerMetadata = merged(block.providerMetadata, part.providerMetadata);
        if (part.type === 'text-delta' && part.delta) onText(part.delta);
        if (part.type.endsWith('end')) open.delete(block.type + part.id);
        break;
      }
      case 'tool-call':
        content.push(part);
        break;
      case 'response-metadata':
        servedModel = part.modelId ?? servedModel;
        break;
      case 'raw':
        servedModel = dialect.servedModel?.(part.rawValue) ?? servedModel;
        break;
      case 'error':
        throw part.error;
      case 'finish':
        outcome = { ...part, content, servedModel };
    }
  }
  if (!outcome || outcome.finishReason.unified === 'interrupted') throw new BadReply('cut');
  return outcome;
}

function merged(earlier: SharedV4ProviderMetadata = {}, later: SharedV4ProviderMetadata): SharedV4ProviderMetadata {
  const updates = Object.entries(later).map(([name, fields]) => [name, { ...earlier[name], ...fields }]);
  return { ...earlier, ...Object.fromEntries(updates) };
}
