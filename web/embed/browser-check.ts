// A script of its own in the single file and in lessons, since an unsupported browser may not parse the program.
import { isBrowserSupported, showUnsupportedMessage } from './browser-support.js';

if (!isBrowserSupported()) showUnsupportedMessage();
