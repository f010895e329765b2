// Tells ./test whether it must install a browser.

import { findChromium } from "./chromium.js";

process.exitCode = findChromium() ? 0 : 1;
