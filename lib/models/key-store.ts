import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { isObject } from '../trace/event';
import { UserError } from '../user-error';
import { writePrivateJson } from '../write-whole';
import { type Credentials, PROVIDER_FACTS, PROVIDERS, type Provider, type ProviderStatus } from './catalogue';
import {
  checkAddress,
  checkKey,
  credentialsFromEnvironment,
  type Environment,
  readAddress,
  withoutPassword,
} from './credentials';

interface Saved extends Credentials {
  /** Where requests went when the key was given. It is sent nowhere else. */
  keyAddress?: string;
}

type SavedByProvider = Partial<Record<Provider, Saved>>;

/** Keys and addresses given in the workbench, laid over those in the environment. */
export class KeyStore {
  private readonly file: string;
  private saved: SavedByProvider;

  constructor(
    dataFolder: string,
    private readonly env: Environment,
  ) {
    this.file = path.join(dataFolder, 'keys.json');
    this.saved = this.read();
  }

  credentials(provider: Provider): Credentials {
    const { apiKey, baseUrl } = this.resolve(provider);
    return { ...(apiKey && { apiKey }), ...(baseUrl && { baseUrl }) };
  }

  /** A field that is left out stays as it is, and an empty one is cleared. A new address drops the old key. */
  save(provider: Provider, given: Credentials): void {
    this.saved = this.read();
    const before = this.saved[provider] ?? {};
    const baseUrl = this.chooseAddress(provider, given.baseUrl?.trim());
    const keyAddress = destination(provider, baseUrl ?? credentialsFromEnvironment(provider, this.env).baseUrl);
    const apiKey = given.apiKey?.trim() ?? (before.keyAddress === keyAddress ? before.apiKey : undefined);
    const key = apiKey ? { apiKey: checkKey(provider, apiKey), keyAddress } : {};
    this.write({ ...this.saved, [provider]: { baseUrl, ...key } });
  }

  forget(provider: Provider): void {
    this.write({ ...this.read(), [provider]: undefined });
  }

  statuses(): ProviderStatus[] {
    return PROVIDERS.map((provider) => {
      const { label, needsKey, keyVariables, takesBaseUrl, exampleModel } = PROVIDER_FACTS[provider];
      const keyVariable = keyVariables[0] ?? null;
      const { keySource } = this.resolve(provider);
      const baseUrl = this.shownAddress(provider);
      return { provider, label, needsKey, keySource, keyVariable, takesBaseUrl, baseUrl, exampleModel };
    });
  }

  private resolve(provider: Provider): Credentials & Pick<ProviderStatus, 'keySource'> {
    const saved = this.saved[provider] ?? {};
    const inherited = credentialsFromEnvironment(provider, this.env);
    const baseUrl = saved.baseUrl ?? inherited.baseUrl;
    const address = destination(provider, baseUrl);
    if (saved.apiKey && saved.keyAddress === address) return { apiKey: saved.apiKey, baseUrl, keySource: 'saved' };
    if (inherited.apiKey && destination(provider, inherited.baseUrl) === address) {
      return { apiKey: inherited.apiKey, baseUrl, keySource: 'environment' };
    }
    return { baseUrl, keySource: null };
  }

  private shownAddress(provider: Provider): string | null {
    const facts = PROVIDER_FACTS[provider];
    const text = this.resolve(provider).baseUrl ?? (facts.takesBaseUrl ? facts.defaultAddress : undefined);
    const address = text && readAddress(provider, text);
    return address ? withoutPassword(address) : null;
  }

  /** A form sends back the address that it was shown, which lacks any password: that is no change. */
  private chooseAddress(provider: Provider, given: string | undefined): string | undefined {
    if (given === undefined || given === this.shownAddress(provider)) return this.saved[provider]?.baseUrl;
    return given ? checkAddress(provider, given) : undefined;
  }

  private read(): SavedByProvider {
    if (!existsSync(this.file)) return {};
    const text = readFileSync(this.file, 'utf8');
    try {
      const saved: unknown = JSON.parse(text.trim() || '{}');
      if (isObject(saved) && Object.values(saved).every(isSaved)) return saved;
    } catch {
      // The parser's own message would quote the keys.
    }
    throw new UserError('invalid', `${this.file} is damaged. Delete it, then enter your keys again.`);
  }

  private write(saved: SavedByProvider): void {
    writePrivateJson(this.file, saved);
    this.saved = saved;
  }
}

function isSaved(value: unknown): boolean {
  return isObject(value) && Object.values(value).every((field) => typeof field === 'string');
}

function destination(provider: Provider, baseUrl: string | undefined): string {
  const text = baseUrl ?? PROVIDER_FACTS[provider].defaultAddress ?? '';
  return readAddress(provider, text) ?? text;
}
