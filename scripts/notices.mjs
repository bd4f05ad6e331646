import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Packages that come already bundled inside another, where esbuild cannot see them. */
const INLINED = { 'node_modules/@cortex-js/compute-engine': ['node_modules/complex-esm', 'node_modules/decimal.js'] };

/** Writes the licence of every package that esbuild put into a bundle. */
export function writeNotices(metafiles) {
  const folders = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [])
    .flatMap((folder) => [folder, ...(INLINED[folder] ?? [])]);
  const notices = [...new Set(folders)].map(noticeOf).sort();
  const rule = `\n\n${'-'.repeat(80)}\n\n`;
  writeFileSync(
    'dist/THIRD-PARTY-NOTICES.txt',
    `${['CoT Lens bundles the following packages.', ...notices].join(rule)}\n`,
  );
}

function noticeOf(folder) {
  const read = (name) => readFileSync(join(folder, name), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (!license && texts.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts.map(read)].join('\n\n');
}
