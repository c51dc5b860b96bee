#!/usr/bin/env node
// The `footlight` program.

import { runCommandLine } from "./commands.js";

process.exitCode = await runCommandLine(process.argv.slice(2), process.cwd());
