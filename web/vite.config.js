import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';
import { libraryAliases, LIBRARY_SOURCE } from '../scripts/setup.mjs';

export default defineConfig({
  root: import.meta.dirname,
  plugins: [vue()],
  resolve: { alias: libraryAliases() },
  logLevel: 'warn',
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    rolldownOptions: {
      // libs/text imports it for masking, which the console never does, and it needs Node.
      external: [/^@secretlint\//],
      treeshake: { moduleSideEffects: [{ test: LIBRARY_SOURCE, sideEffects: false }] },
    },
  },
});
