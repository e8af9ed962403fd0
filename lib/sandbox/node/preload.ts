// Every Node process in the sandbox loads this first.
import { register } from 'node:module';

// Hooks run on a thread of their own, which is slow to start. Plain JavaScript does without.
if (/\.[cm]?ts$/i.test(process.argv[1] ?? ''))
  register('./typescript-hooks.js', import.meta.url, { data: process.argv[1] });
if (process.env.https_proxy) (await import('./through-proxy')).sendThroughProxy(new URL(process.env.https_proxy));
