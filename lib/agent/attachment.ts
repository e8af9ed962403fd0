import { strFromU8, unzipSync } from 'fflate';
import { mediaTypeOf } from '../media-type';
import { decodeText, utf8Text } from '../skills/text';
import { attachmentOf, captionOf } from '../trace/attachments';
import type { Part } from '../trace/event';
import type { Message } from '../trace/request';

const INLINE = /^(image\/(?!svg)|audio\/|video\/|application\/pdf$)/;
const TEXT = /^text\/|^application\/(json|xml)$|\+xml$/;
const WORD = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';
const MAX_SHOWN_CHARACTERS = 30_000;
const MAX_WORD_XML_BYTES = 10 * 1024 * 1024;
const XML_ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&apos;': "'", '&amp;': '&' };

/** The message that hands the model a resource which is not UTF-8 text. */
export function attachmentMessage(path: string, bytes: Uint8Array): Message {
  return { role: 'user', parts: [{ text: `Here is the skill's file ${path}:` }, bodyOf(mediaTypeOf(path), bytes)] };
}

/** A file as a part of a prompt. */
export function attachedPart(name: string, bytes: Uint8Array): Part {
  return {
    inlineData: { mimeType: mediaTypeOf(name), data: Buffer.from(bytes).toString('base64'), displayName: name },
  };
}

/** What the model is sent for a part of a prompt: an attached file gets a caption, and a long one is cut. */
export function partsForModel(part: Part): Part[] {
  const attachment = attachmentOf(part);
  if (!attachment) return [part];
  const { mimeType, data } = attachment;
  const caption = captionOf(attachment);
  if (INLINE.test(mimeType) && data) return [{ text: caption }, { inlineData: { mimeType, data } }];
  const bytes = Buffer.from(data, 'base64');
  const isText = TEXT.test(mimeType) || (!bytes.includes(0) && utf8Text(bytes) !== undefined);
  const text = isText ? decodeText(bytes).text : (bodyOf(mimeType, bytes).text ?? '');
  const rest = text.length > MAX_SHOWN_CHARACTERS ? '\n[Only the start is shown. Scripts get the whole file.]' : '';
  return [{ text: `${caption}\n${text.slice(0, MAX_SHOWN_CHARACTERS).toWellFormed()}${rest}` }];
}

function bodyOf(mimeType: string, bytes: Uint8Array): Part {
  if (INLINE.test(mimeType)) return { inlineData: { mimeType, data: Buffer.from(bytes).toString('base64') } };
  if (TEXT.test(mimeType)) return { text: new TextDecoder().decode(bytes) };
  const words = mimeType === WORD ? wordText(bytes) : '';
  return { text: words || `It cannot be shown. Its type is ${mimeType}, and it has ${bytes.length} bytes.` };
}

/** The paragraphs of a Word document; empty if it cannot be read. */
function wordText(bytes: Uint8Array): string {
  const path = 'word/document.xml';
  let xml: Uint8Array | undefined;
  try {
    xml = unzipSync(bytes, { filter: (file) => file.name === path && file.originalSize <= MAX_WORD_XML_BYTES })[path];
  } catch {
    return '';
  }
  return strFromU8(xml ?? new Uint8Array())
    .split('</w:p>')
    .map((paragraph) => [...paragraph.matchAll(/<w:t(?: [^<>]*)?>([^<]*)/g)].map((run) => run[1]).join(''))
    .filter(Boolean)
    .join('\n')
    .replace(/&\w+;/g, (entity) => XML_ENTITIES[entity] ?? entity);
}
