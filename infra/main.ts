#!/usr/bin/env node
import { createApp } from "./app.js";
import { DeploymentError } from "./bundle.js";

try {
  createApp().synth();
} catch (error) {
  if (!(error instanceof DeploymentError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
