// The only module that knows where a file's bytes are.

/** @import { Message } from "../lib/types.js" */
/** @import { Priority } from "../ui/priority.js" */
/** @import { RoomState } from "./state.js" */
import { ACCOUNT_HEADER } from "../lib/account.js";
import { api } from "../lib/api.js";
import { ApiError, unreachable } from "../lib/errors.js";
import { byteSize } from "../lib/format.js";
import { refusalOf } from "../lib/request.js";
import { sealedParts } from "../sealed/dispatch.js";
import { isSealed } from "../sealed/known-rooms.js";
import { toastError } from "../ui/toast.js";

/** @typedef {{id: string, name: string, type: string, size: number}} Attachment */
/** @typedef {Message & {priority?: Priority, attachments?: Attachment[]}} FullMessage */
/** @typedef {Attachment & {sender: string, role: string, createdAt: string}} RoomFile */
/** @typedef {{files: RoomFile[], allowance?: {usedBytes: number, limitBytes: number | null}}} FileList */

const MAX_FILE_BYTES = 25 * 1024 ** 2;
const SILENCE_MS = 120_000;

/**
 * Gives the address from which the page shows, saves or fetches a file.
 * @param {RoomState} state
 * @param {Attachment} file
 */
export async function fileAddress(state, file) {
  return (await decrypted(state, file))?.address ?? state.url(`/files/${file.id}`);
}

/**
 * Gives an image its file, and calls its onerror if that fails.
 * @param {HTMLImageElement} image In the element that shows it.
 * @param {RoomState} state
 * @param {Attachment} file
 */
export function loadImage(image, state, file) {
  const load = () => fileAddress(state, file).then((src) => Object.assign(image, { src }), image.onerror);
  // A sealed file is fetched whole before it has an address, so loading="lazy" would not put off the download.
  if (!isSealed(state.room.id)) return void load();
  new IntersectionObserver((entries, observer) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    load();
  }).observe(image.parentElement ?? image);
}

/**
 * Fetches and decrypts a sealed room's file. In other rooms it gives undefined.
 * @param {RoomState} state
 * @param {Attachment} file
 */
async function decrypted({ room }, file) {
  return isSealed(room.id) ? (await sealedParts()).files.open(room.id, file.id, fetchBytes) : undefined;
}

/**
 * @param {RoomState} state
 * @returns {Promise<FileList>}
 */
export function listFiles(state) {
  return api("GET", state.url("/files"));
}

/**
 * @param {RoomState} state
 * @param {Attachment} file
 */
export async function saveFile(state, file) {
  await fileAddress(state, file).then(
    (href) => Object.assign(document.createElement("a"), { href, download: file.name }).click(),
    toastError,
  );
}

/**
 * @param {RoomState} state
 * @param {Attachment} file
 */
export async function fileText(state, file) {
  const { type } = (await decrypted(state, file)) ?? file;
  if (type !== file.type)
    throw new ApiError("This file is not what its sender said that it is. You can still download it.", "invalid");
  return (await fetchBytes(await fileAddress(state, file))).text();
}

/** @param {string} address */
async function fetchBytes(address) {
  try {
    const response = await fetch(address);
    if (response.ok) return await response.blob();
  } catch {
    throw unreachable();
  }
  throw new ApiError("This file could not be fetched. It may have been deleted.", "not_found");
}

/**
 * Says why a file cannot be sent, or nothing.
 * @param {{size: number}} file
 */
export function whyUnsendable({ size }) {
  if (size === 0) return "It is empty.";
  return size > MAX_FILE_BYTES ? `A file holds at most ${byteSize(MAX_FILE_BYTES)}. Compress it or split it.` : "";
}

/**
 * Stores a file, and is safe to repeat. Every failure is an ApiError.
 * @param {RoomState} state
 * @param {File} file
 * @param {(share: number) => void} onProgress
 * @param {AbortSignal} signal
 * @returns {Promise<Attachment>}
 */
export async function uploadFile(state, file, onProgress, signal) {
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() =>
      Promise.reject(
        new ApiError("It cannot be read. It may be a folder, or have changed since you chose it.", "invalid"),
      ),
    );
  /** @type {(name: string, bytes: Blob) => Promise<Attachment>} */
  const send = (name, bytes) => post(state.url(`/files?${new URLSearchParams({ name })}`), bytes, onProgress, signal);
  return isSealed(state.room.id)
    ? (await sealedParts()).files.upload(state.room.id, file, send)
    : send(file.name, file);
}

/**
 * Uploads with XMLHttpRequest, because fetch does not report progress.
 * @param {string} url
 * @param {Blob} bytes
 * @param {(share: number) => void} onProgress
 * @param {AbortSignal} signal
 * @returns {Promise<Attachment>}
 */
async function post(url, bytes, onProgress, signal) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
  let silence = setTimeout(() => request.abort(), SILENCE_MS);
  request.upload.addEventListener("progress", (progress) => {
    clearTimeout(silence);
    silence = setTimeout(() => request.abort(), SILENCE_MS);
    onProgress(progress.loaded / bytes.size);
  });
  signal.addEventListener("abort", () => request.abort());
  request.open("POST", url);
  request.setRequestHeader("Content-Type", "application/octet-stream");
  for (const [name, value] of Object.entries(ACCOUNT_HEADER)) request.setRequestHeader(name, value);
  if (!signal.aborted) {
    request.send(bytes);
    await new Promise((resolve) => request.addEventListener("loadend", resolve));
  }
  clearTimeout(silence);

  const { status, response } = request;
  if (status === 201 && response)
    return { id: response.id, name: response.name, type: response.type, size: response.size };
  throw await refusalOf(response, status);
}
