// Tells ./test whether it must install the browser that is named.

import { BROWSERS } from "./browsers.js";

process.exitCode = BROWSERS[process.argv[2]].executablePath ? 0 : 1;
