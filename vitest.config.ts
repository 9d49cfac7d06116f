import { defineConfig } from "vitest/config";

const folders = ["corpus", "accuracy", "system"];

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // No test may reach AWS: a client that misses its loopback server meets a closed port.
    env: {
      AWS_EC2_METADATA_DISABLED: "true",
      AWS_ACCESS_KEY_ID: "test",
      AWS_SECRET_ACCESS_KEY: "test",
      AWS_REGION: "us-east-1",
      AWS_ENDPOINT_URL: "http://127.0.0.1:9",
      CDK_DISABLE_CLI_TELEMETRY: "true",
      GITHUB_STEP_SUMMARY: "",
    },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          globalSetup: [],
          include: ["test/**/*.test.ts"],
          exclude: folders.map((folder) => `test/${folder}/**`),
        },
      },
      ...folders.map((name) => ({
        extends: true as const,
        test: { name, globalSetup: [], include: [`test/${name}/**/*.test.ts`] },
      })),
    ],
  },
});
