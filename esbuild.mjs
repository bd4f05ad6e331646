import * as esbuild from 'esbuild';
import { writeNotices } from './scripts/notices.mjs';
import { buildInParts } from './scripts/split-bundle.mjs';

const watch = process.argv.includes('--watch');

const shared = {
  bundle: true,
  metafile: true,
  outdir: 'dist',
  minify: !watch,
  sourcemap: watch,
  // Otherwise each literal with \p{…} becomes a call of RegExp, which looks the pattern up every time it runs.
  supported: { 'regexp-unicode-property-escapes': true },
  logLevel: watch ? 'info' : 'warning',
};

/** Leaves the algebra to be loaded from its own bundle, when an answer first needs it. */
const lazyAlgebra = {
  name: 'lazy-algebra',
  setup: (build) => build.onResolve({ filter: /^\.\/algebra$/ }, () => ({ path: './algebra.js', external: true })),
};

const node = {
  ...shared,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  plugins: [lazyAlgebra],
  // jsonc-parser's UMD build loads its own files in a way that a bundler cannot follow.
  mainFields: ['module', 'main'],
  // Its ES build needs import.meta, which a CommonJS bundle lacks.
  alias: { tinyglobby: './node_modules/tinyglobby/dist/index.cjs' },
};

const extension = { ...node, entryPoints: { extension: 'src/extension/main.ts' } };

const builds = [
  {
    ...node,
    entryPoints: {
      cli: 'src/cli/main.ts',
      index: 'src/index.ts',
      worker: 'src/worker.ts',
      tokenizer: 'src/results/tokenizer.ts',
      unpackers: 'src/records/containers/packed/unpackers.ts',
      algebra: 'src/answer/algebra/algebra.ts',
    },
  },
  {
    ...shared,
    entryPoints: { webview: 'webview-ui/main.tsx' },
    target: 'es2022',
    loader: { '.ttf': 'dataurl', '.woff2': 'dataurl' },
  },
];

if (watch) {
  for (const build of [extension, ...builds]) await (await esbuild.context(build)).watch();
} else {
  const results = await Promise.all(builds.map((build) => esbuild.build(build)));
  results.push(await buildInParts(extension));
  await writeNotices(results.map(({ metafile }) => metafile));
}
