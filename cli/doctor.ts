import { PROVIDER_FACTS, type ProviderStatus } from '@/lib/models/catalogue';
import { KeyStore } from '@/lib/models/key-store';
import { defaultModelId } from '@/lib/models/open-model';
import { findProgram, findPython } from '@/lib/sandbox/interpreters';
import { openSandbox } from '@/lib/sandbox/open-sandbox';
import type { Job, Sandbox } from '@/lib/sandbox/sandbox';
import { findDataFolder } from '@/lib/server/data-folder';
import { Database } from '@/lib/sessions/database';
import { messageOf } from '@/lib/user-error';
import { paint, plain } from './terminal';

interface Finding {
  subject: string;
  /** `absent` is something that Skillyard works without. */
  verdict: 'ok' | 'absent' | 'broken';
  found: string;
  advice?: string;
}

const MARKS = { ok: ['green', '✓'], absent: ['yellow', '-'], broken: ['red', '✗'] } as const;

const VERSION_SCRIPTS: Record<'python' | 'bash', string> = {
  python: 'import sys; print(sys.version.split()[0])',
  bash: 'echo "$BASH_VERSION"',
};

/** Tries what can be tried on this machine. It contacts no model, and prints no key. */
export async function doctor(): Promise<void> {
  const dataFolder = findDataFolder(process.env);
  const findings: Finding[] = [
    { subject: 'Node', verdict: 'ok', found: process.versions.node },
    ...(await attempt('Data folder', () => checkDataFolder(dataFolder))),
    ...(await attempt('Sandbox', () => checkSandbox(dataFolder))),
    ...(await attempt('Keys', () => checkKeys(dataFolder))),
  ];
  const width = Math.max(...findings.map(({ subject }) => subject.length));
  for (const { subject, verdict, found, advice } of findings) {
    const [colour, mark] = MARKS[verdict];
    console.log(`${paint(colour, mark)} ${paint('bold', subject.padEnd(width))}  ${plain(found)}`);
    if (advice) console.log(`  ${' '.repeat(width)}  ${paint('dim', advice)}`);
  }
  process.exitCode = findings.some(({ verdict }) => verdict === 'broken') ? 1 : 0;
}

async function attempt(subject: string, check: () => Finding[] | Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await check();
  } catch (error) {
    return [{ subject, verdict: 'broken', found: messageOf(error) }];
  }
}

function checkDataFolder(dataFolder: string): Finding[] {
  new Database(dataFolder).close();
  return [{ subject: 'Data folder', verdict: 'ok', found: dataFolder }];
}

async function checkSandbox(dataFolder: string): Promise<Finding[]> {
  const sandbox = await openSandbox({ choice: 'auto', hide: [dataFolder] });
  try {
    const isOs = sandbox.kind === 'os';
    const [python, bash] = isOs ? [(await findPython())?.executable, findProgram('bash')] : [];
    return [
      {
        subject: 'Sandbox',
        verdict: isOs ? 'ok' : 'absent',
        found: sandbox.label,
        advice: isOs ? undefined : sandbox.note,
      },
      await checkInterpreter(sandbox, 'Python', 'python', python ?? 'built in, with the standard library only'),
      await checkInterpreter(sandbox, 'bash', 'bash', bash ?? "built in, without this machine's programs"),
    ];
  } finally {
    await sandbox.close();
  }
}

async function checkInterpreter(
  sandbox: Sandbox,
  subject: string,
  language: keyof typeof VERSION_SCRIPTS,
  where: string,
): Promise<Finding> {
  const files = new Map([['version', Buffer.from(VERSION_SCRIPTS[language])]]);
  const job: Job = {
    language,
    script: 'version',
    args: [],
    files,
    timeoutMs: 60_000,
    signal: new AbortController().signal,
  };
  const { exitCode, stdout, stderr } = await sandbox.run(job);
  if (exitCode !== 0)
    return { subject, verdict: 'broken', found: `It does not run in the sandbox: ${stderr.text.trim()}` };
  return { subject, verdict: 'ok', found: `${stdout.text.trim()} (${where})` };
}

function checkKeys(dataFolder: string): Finding[] {
  const keys = new KeyStore(dataFolder, process.env);
  const found = defaultModelId((provider) => keys.credentials(provider));
  return [...keys.statuses().map(describeProvider), { subject: 'Default model', verdict: 'ok', found }];
}

function describeProvider({
  provider,
  label: subject,
  needsKey,
  keySource,
  keyVariable,
  baseUrl,
}: ProviderStatus): Finding {
  const key = keySource && (keySource === 'saved' ? 'a key saved in the workbench' : 'a key from the environment');
  if (needsKey ? key : baseUrl)
    return { subject, verdict: 'ok', found: `${[baseUrl, key].filter(Boolean).join(', with ')} (not contacted)` };
  const variable = needsKey ? keyVariable : PROVIDER_FACTS[provider].addressVariable;
  return {
    subject,
    verdict: 'absent',
    found: `no ${needsKey ? 'key' : 'address'}: set ${variable}, or enter one in the workbench`,
  };
}
