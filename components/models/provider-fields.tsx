import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import type { ProviderStatus } from '@/lib/models/catalogue';

interface ProviderFieldsProps {
  provider: ProviderStatus;
  model: string;
  onForget: () => void;
}

export function ProviderFields({ provider, model, onForget }: ProviderFieldsProps): ReactNode {
  const { needsKey, keySource, keyVariable, takesBaseUrl, baseUrl } = provider;
  const keyInUse = keySource === 'saved' ? 'A key is saved' : `Using ${keyVariable}`;
  return (
    <div className="space-y-3">
      <Field label="Model id" name="model" required defaultValue={model} />
      {takesBaseUrl && (
        <Field label="Address" name="baseUrl" required defaultValue={baseUrl ?? ''} placeholder="https://…/v1" />
      )}
      {keyVariable && (
        <Field
          // A key that was saved must not linger in the page.
          key={keySource}
          label={needsKey ? 'API key' : 'API key, if it needs one'}
          name="apiKey"
          type="password"
          required={needsKey && !keySource}
          placeholder={keySource ? keyInUse : 'Paste a key'}
          hint={`It stays on the server, in a file that only you can read. You can set ${keyVariable} instead.`}
          action={
            keySource === 'saved' && (
              <Button look="link" onClick={onForget}>
                Forget the key
              </Button>
            )
          }
        />
      )}
    </div>
  );
}
