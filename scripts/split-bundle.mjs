import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as esbuild from 'esbuild';

/**
 * Builds a CommonJS bundle whose `import()`s load files of their own, so that start-up parses only what it runs.
 * esbuild splits only ES modules, so each part is converted afterwards.
 */
export async function buildInParts(options) {
  const [[name, entry]] = Object.entries(options.entryPoints);
  const { outdir, minify, target } = options;
  const parts = { format: 'esm', splitting: true, chunkNames: `${name}-[hash]`, write: false };
  const result = await esbuild.build({ ...options, ...parts, plugins: [...options.plugins, afterStartUp(entry)] });
  for (const old of readdirSync(outdir)) if (old.startsWith(`${name}-`)) rmSync(join(outdir, old));
  for (const { path, text } of result.outputFiles) {
    const supported = { ...options.supported, 'dynamic-import': false };
    writeFileSync(path, (await esbuild.transform(text, { format: 'cjs', minify, target, supported })).code);
  }
  return result;
}

/** Makes each late part import the entry too. What starts up is then one file, where it would be cut into twenty. */
function afterStartUp(entry) {
  const namespace = 'late';
  return {
    name: namespace,
    setup(build) {
      build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
        kind === 'dynamic-import' ? { namespace, path: resolve(resolveDir, path) } : undefined,
      );
      build.onLoad({ filter: /./, namespace }, ({ path }) => ({
        contents: `import ${JSON.stringify(resolve(entry))}; export * from ${JSON.stringify(path)};`,
        resolveDir: '.',
      }));
    },
  };
}
