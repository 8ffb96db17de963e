import { shareBrowserZone } from "../lib/zone.js";
// In this order, so that a ticket in the address outlasts the erasing.
import "../sealed/ended.js";
import "../sealed/fragment.js";
import { frameCode } from "../ui/code.js";
import { startCopyButtons } from "../ui/copy.js";

frameCode(document);
startCopyButtons();
shareBrowserZone();
