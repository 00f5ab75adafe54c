import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 600_000,
    projects: [
      { extends: true, test: { name: 'main', include: ['test/**/*.test.js'], exclude: ['test/hosts/**'] } },
      {
        extends: true,
        test: { name: 'plugin', include: ['test/e2e/hook*.test.js'], env: { HARDGATE_TEST_DOOR: 'plugin' } },
      },
      { extends: true, test: { name: 'hosts', include: ['test/hosts/**/*.test.js'] } },
    ],
  },
});
