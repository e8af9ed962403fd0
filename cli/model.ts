import { SIMULATOR } from '@/lib/models/catalogue';
import { KeyStore } from '@/lib/models/key-store';
import type { Model } from '@/lib/models/model';
import { type CredentialSource, defaultModelId, openModel } from '@/lib/models/open-model';
import { findDataFolder } from '@/lib/server/data-folder';
import type { AgentOptions } from './options';
import { note } from './terminal';

/** The model that the flags ask for, or the default one. */
export async function modelOf(options: Pick<AgentOptions, 'model'>): Promise<Model> {
  const keys = new KeyStore(findDataFolder(process.env), process.env);
  const credentials: CredentialSource = (provider) => keys.credentials(provider);
  return openModel(options.model ?? defaultModelId(credentials), credentials);
}

export function noteIfSimulator({ id }: Model): void {
  if (id === SIMULATOR) note('Using the simulator. It follows rules, and is no language model.');
}
