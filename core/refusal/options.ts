import * as z from "zod";
import { PLACEHOLDER } from "./templates.js";

const template = z
  .string()
  .refine((text) => /\S/.test(text.split(PLACEHOLDER).join("")), "expected some text besides placeholders");

/** The option block for `Templates`. */
export const templates = z.record(z.string().min(1), z.union([template, z.record(z.string().min(1), template)]));
