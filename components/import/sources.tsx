import { FileArchive, Folder } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Button } from '@/components/ui/button';
import { DialogActions } from '@/components/ui/dialog';
import { Disclosure } from '@/components/ui/disclosure';
import { Field } from '@/components/ui/field';
import { TabPane } from '@/components/ui/pane';
import type { ImportSource } from '@/lib/server/import-api';

interface SourceProps {
  onSource: (source: ImportSource | File[]) => void;
}

export function Sources({ way, onSource }: SourceProps & { way: string }): ReactNode {
  const [current, setCurrent] = useState(way);
  const tabs = [
    { id: 'files', label: 'This computer', content: <FromFiles onSource={onSource} /> },
    {
      id: 'address',
      label: 'GitHub or gs://',
      content: <FromAddress focused={way === 'address'} onSource={onSource} />,
    },
    { id: 'text', label: 'Paste', content: <FromText focused={way === 'text'} onSource={onSource} /> },
  ];
  return (
    <TabPane
      label="Where the skills are"
      tabs={tabs}
      current={current}
      onChange={setCurrent}
      className="-mt-2 *:[[role=tablist]]:px-0 **:[[role=tab]]:first:-ml-2"
    />
  );
}

function FromFiles({ onSource }: SourceProps): ReactNode {
  return (
    <div className="mt-4 flex flex-col items-center gap-3 rounded-xl border border-dashed px-4 py-8 text-center">
      <p className="text-muted">Drop folders, .zip or .skill files, or a SKILL.md anywhere on the page.</p>
      <div className="flex flex-wrap justify-center gap-2">
        <Picker attributes={{ webkitdirectory: '' }} onSource={onSource}>
          <Folder size={14} className="text-muted" /> Choose a folder
        </Picker>
        <Picker attributes={{ accept: '.zip,.skill,.md,.txt' }} onSource={onSource}>
          <FileArchive size={14} className="text-muted" /> Choose files
        </Picker>
      </div>
    </div>
  );
}

function Picker({
  attributes,
  onSource,
  children,
}: SourceProps & { attributes: object; children: ReactNode }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => input.current?.click()}>{children}</Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        {...attributes}
        onChange={({ target }) => {
          onSource([...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </>
  );
}

function SourceForm({
  onSubmit,
  children,
}: {
  onSubmit: (value: (name: string) => string) => void;
  children: ReactNode;
}): ReactNode {
  return (
    <form
      className="mt-3 space-y-2"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        onSubmit((name) => String(form.get(name) ?? ''));
      }}
    >
      {children}
      <DialogActions>
        <Button look="primary" type="submit">
          Look for skills
        </Button>
      </DialogActions>
    </form>
  );
}

function FromAddress({ focused, onSource }: SourceProps & { focused: boolean }): ReactNode {
  return (
    <SourceForm
      onSubmit={(value) =>
        onSource({
          address: value('address').trim(),
          ref: value('ref').trim() || undefined,
          folder: value('folder').trim() || undefined,
        })
      }
    >
      <Field
        label="Address"
        name="address"
        required
        autoFocus={focused}
        placeholder="https://github.com/anthropics/skills"
        hint="A repository, a folder in one, owner/repository, or gs://bucket/prefix."
      />
      <Disclosure summary="Another branch or folder on GitHub">
        <div className="grid gap-3 sm:grid-cols-2">
          <Field label="Branch, tag or commit" name="ref" />
          <Field label="Folder" name="folder" />
        </div>
      </Disclosure>
    </SourceForm>
  );
}

function FromText({ focused, onSource }: SourceProps & { focused: boolean }): ReactNode {
  return (
    <SourceForm onSubmit={(value) => onSource({ text: value('text') })}>
      <textarea
        name="text"
        aria-label="The text of a SKILL.md"
        required
        // biome-ignore lint/a11y/noAutofocus: the dialog was opened to paste here
        autoFocus={focused}
        rows={10}
        spellCheck={false}
        placeholder={'---\nname: my-skill\ndescription: What it does, and when to use it.\n---\n\nThe instructions.'}
        className="field block py-2 font-mono text-xs"
      />
    </SourceForm>
  );
}
