import { readFileSync } from 'node:fs';
import { rootCertificates } from 'node:tls';

/** Each tool has its own variable for the authorities that it trusts. */
const CERTIFICATE_VARIABLES = [
  'SSL_CERT_FILE',
  'REQUESTS_CA_BUNDLE',
  'CURL_CA_BUNDLE',
  'GIT_SSL_CAINFO',
  'NODE_EXTRA_CA_CERTS',
  'PIP_CERT',
];
const SYSTEM_BUNDLES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem'];

/** The authorities that this machine trusts, a company's own among them. Keys in the same files are left behind. */
export function trustedCertificates(extraFile?: string): string {
  const files = new Set([
    ...CERTIFICATE_VARIABLES.flatMap((name) => process.env[name] ?? []),
    ...SYSTEM_BUNDLES,
    ...(extraFile ? [extraFile] : []),
  ]);
  const found = [...files].flatMap((file) => {
    try {
      return readFileSync(file, 'latin1').match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
    } catch {
      // No machine has all of them.
      return [];
    }
  });
  return `${[...new Set([...found, ...rootCertificates])].join('\n')}\n`;
}

/** The variables that send a script's requests to the proxy on this port. */
export function networkEnvironment(port: number, certificatesFile: string): Record<string, string> {
  const proxies = ['http_proxy', 'https_proxy', 'HTTP_PROXY', 'HTTPS_PROXY'];
  return Object.fromEntries([
    ...proxies.map((name) => [name, `http://127.0.0.1:${port}`]),
    ...CERTIFICATE_VARIABLES.map((name) => [name, certificatesFile]),
  ]);
}
