// Makes sure that the browser tests have a browser.
import { spawnSync } from 'node:child_process';
import { findBrowser } from './find-browser.mjs';

/** @type {(command: string, ...args: string[]) => boolean} */
const run = (command, ...args) => spawnSync(command, args, { stdio: 'inherit' }).status === 0;

/** Playwright's download comes without the system libraries that it needs. */
const works = () => {
  const browser = findBrowser();
  return !!browser && (process.platform !== 'linux' || spawnSync(browser, ['--version']).status === 0);
};

/** @type {(...args: string[]) => boolean} */
const playwright = (...args) => run(process.execPath, 'node_modules/@playwright/test/cli.js', ...args);

/** @type {(...args: string[]) => boolean} */
const aptGet = (...args) => {
  const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', ...args];
  return process.getuid?.() === 0 ? run('env', ...command) : run('sudo', 'env', ...command);
};

if (!works()) {
  console.log('No Chrome or Chromium was found. Downloading the one that Playwright uses.');
  const downloaded = playwright('install', '--no-shell', 'chromium');
  if (downloaded && !works()) playwright('install-deps', 'chromium');
  if (!downloaded && process.platform === 'linux') {
    console.log("The download failed. Installing the system's chromium package.");
    if (aptGet('update')) aptGet('install', '--yes', '--no-install-recommends', 'chromium');
  }
  if (!works()) {
    console.error('The browser tests need Chrome or Chromium. Install one, or set CHROME_PATH to it.');
    process.exitCode = 1;
  }
}
