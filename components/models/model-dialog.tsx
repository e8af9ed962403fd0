import { useMutation } from '@tanstack/react-query';
import { type FormEvent, type ReactNode, useState } from 'react';
import { requestJson } from '@/components/data/http';
import { queryClient } from '@/components/data/query-client';
import { statusQuery, useStatus } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { ErrorNotice, Notice } from '@/components/ui/states';
import { type ProviderStatus, SIMULATOR } from '@/lib/models/catalogue';
import type { Status } from '@/lib/server/api';
import { joinModelId, type Maker, SIMULATOR_NOTE, splitModelId } from './model-id';
import { ProviderFields } from './provider-fields';

async function changeStatus(url: string, method: 'PUT' | 'DELETE', body?: unknown): Promise<void> {
  queryClient.setQueryData(statusQuery.queryKey, await requestJson<Status>(url, { method, body }));
}

async function chooseModel(maker: Maker, form: FormData): Promise<void> {
  if (maker === SIMULATOR) return changeStatus('/api/model', 'PUT', { model: SIMULATOR });
  const field = (name: string): string | undefined => form.get(name)?.toString().trim() || undefined;
  const credentials = { apiKey: field('apiKey'), baseUrl: field('baseUrl') };
  if (credentials.apiKey || credentials.baseUrl) await changeStatus(`/api/providers/${maker}`, 'PUT', credentials);
  await changeStatus('/api/model', 'PUT', { model: joinModelId(maker, field('model') ?? '') });
}

function readiness({ keySource, needsKey }: ProviderStatus): string {
  if (keySource) return keySource === 'saved' ? 'Key saved' : 'Key from environment';
  return needsKey ? 'Needs a key' : 'Your own address';
}

export function ModelDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { model, providers } = useStatus();
  const current = splitModelId(model);
  const [maker, setMaker] = useState(current.maker);
  const provider = providers.find((each) => each.provider === maker);
  // The form holds the key, so it is dropped as soon as the dialog closes.
  const change = useMutation({
    mutationFn: (run: () => Promise<void>) => run(),
    meta: { showsError: true },
    gcTime: 0,
  });
  const choices = [
    { id: SIMULATOR as Maker, label: 'Simulator', note: 'No key, no cost' },
    ...providers.map((each) => ({ id: each.provider, label: each.label, note: readiness(each) })),
  ];

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    change.mutate(() => chooseModel(maker, form), { onSuccess: onClose });
  }

  return (
    <Dialog title="Model" description="It answers the next message, in every chat." onClose={onClose}>
      <form onSubmit={submit} className="space-y-4">
        <fieldset aria-label="Provider" className="grid grid-cols-2 gap-2 sm:grid-cols-3">
          {choices.map(({ id, label, note }) => (
            <label
              key={id}
              className="relative cursor-pointer rounded-lg border px-3 py-2 outline-accent hover:bg-hover has-checked:border-accent has-checked:bg-selected has-focus-visible:outline-2"
            >
              <input
                type="radio"
                name="maker"
                checked={maker === id}
                onChange={() => {
                  setMaker(id);
                  change.reset();
                }}
                className="absolute inset-0 cursor-pointer appearance-none outline-none"
              />
              <span className="block font-medium">{label}</span>
              <span className="text-muted text-xs">{note}</span>
            </label>
          ))}
        </fieldset>
        {provider ? (
          <ProviderFields
            key={maker}
            provider={provider}
            model={maker === current.maker ? current.name : provider.exampleModel}
            onForget={() => change.mutate(() => changeStatus(`/api/providers/${maker}`, 'DELETE'))}
          />
        ) : (
          <Notice tone="info">
            {SIMULATOR_NOTE} It picks the skill whose description best matches your words, follows its steps and quotes
            the results. Use it to see how a skill is wired, and a real model to see how well it is written.
          </Notice>
        )}
        <ErrorNotice error={change.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" type="submit" busy={change.isPending}>
            Use this model
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
