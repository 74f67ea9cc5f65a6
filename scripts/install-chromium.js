// Installs a Chromium for the browser tests unless there is one already.
import { existsSync } from 'node:fs';
import { findChromium } from './find-chromium.js';
import { run } from './run.js';

// Debian's package comes first where it can be installed, because it brings the libraries that Chromium needs.
function installWithApt() {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return false;
  run('apt-get update');
  return ['chromium-headless-shell', 'chromium'].some((name) =>
    run(`DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends ${name}`),
  );
}

function installWithPlaywright() {
  return run('npx playwright install --no-shell chromium');
}

if (!findChromium() && !installWithApt()) installWithPlaywright();

const browser = findChromium();
if (!browser || !existsSync(browser)) {
  console.error(
    browser
      ? `CHROMIUM_PATH names ${browser}, which does not exist.`
      : 'Could not install Chromium. Install it or Google Chrome, or set CHROMIUM_PATH to one.',
  );
  process.exit(1);
}
