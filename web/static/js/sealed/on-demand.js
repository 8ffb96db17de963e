// All that other modules need of sealed rooms, as one import. Each further import on demand would split a page's
// bundle into more files.

export * as across from "./across.js";
export * as files from "./content/files.js";
export * as layer from "./layer.js";
