/** @import { FileList, RoomFile } from "../room/files.js" */
/** @import { Panel, PanelContext } from "../room/panels.js" */
import { api } from "../lib/api.js";
import { clone, find, findAs, setText, slot } from "../lib/dom.js";
import { byteSize, timeAgo } from "../lib/format.js";
import { listFiles, loadImage, saveFile } from "../room/files.js";
import { kindOf, openFile } from "../room/viewer.js";
import { onSubmit, openDialog } from "../ui/dialog.js";
import { showKeyed } from "../ui/keyed-list.js";

/** A thumbnail is the whole image, so a large one gets an icon. */
const MAX_THUMBNAIL_BYTES = 1024 ** 2;

/** @type {(context: PanelContext) => Panel} */
export function start({ root, state }) {
  const filter = findAs(HTMLInputElement, "#file-filter", root);
  /** @type {FileList} */
  let list = { files: [] };
  let listedAt = -1;
  let toDelete = "";

  /** @param {RoomFile} file */
  function createRow(file) {
    const row = clone("#file-row-template");
    row.dataset.kind = kindOf(file);
    slot(row, "name").textContent = file.name;
    slot(row, "size").textContent = byteSize(file.size);
    slot(row, "sender").textContent = file.sender;
    slot(row, "open").onclick = () => openFile(state, file);
    Object.assign(slot(row, "save"), { ariaLabel: `Download ${file.name}`, onclick: () => saveFile(state, file) });
    Object.assign(slot(row, "delete"), {
      ariaLabel: `Delete ${file.name}`,
      hidden: state.room.rank === "observer",
    }).onclick = () => {
      toDelete = file.id;
      find("#target-file").textContent = file.name;
      openDialog("delete-file-dialog");
    };
    if (kindOf(file) === "image" && file.size <= MAX_THUMBNAIL_BYTES) {
      const image = Object.assign(new Image(), { loading: "lazy", alt: "", onerror: () => image.remove() });
      find(".file-mark", row).prepend(image);
      loadImage(image, state, file);
    }
    return row;
  }

  function show() {
    const part = filter.value.trim().toLowerCase();
    const files = list.files.filter(({ name }) => name.toLowerCase().includes(part));
    showKeyed(slot(root, "files"), new Map(files.map((file) => [file.id, file])), (file, row = createRow(file)) => {
      Object.assign(find("time", row), { dateTime: file.createdAt, textContent: timeAgo(new Date(file.createdAt)) });
      return row;
    });
    slot(root, "empty").hidden = list.files.length > 0;
    slot(root, "no-match").hidden = list.files.length === 0 || files.length > 0;
    const { usedBytes = 0, limitBytes = null } = list.allowance ?? {};
    slot(root, "allowance").hidden = !limitBytes;
    if (!limitBytes) return;
    setText(slot(root, "used"), `${byteSize(usedBytes)} of ${byteSize(limitBytes)} used in ${whose(state.room)} rooms`);
    findAs(HTMLMeterElement, "meter", root).value = usedBytes / limitBytes;
  }

  async function load() {
    const { keptChanges } = state.room;
    list = await listFiles(state);
    listedAt = keptChanges;
    show();
  }

  filter.addEventListener("input", show);
  slot(root, "add").addEventListener("click", () => {
    // On a narrow screen the panel covers the message box, where the files will wait.
    find("#close-panel").click();
    find("#attach").click();
  });
  onSubmit("delete-file-dialog", async () => {
    await api("DELETE", state.url(`/files/${toDelete}`));
    await load();
  });
  // The frame also calls for each change of presence, which changes no file.
  return { refresh: async () => (listedAt === state.room.keptChanges ? show() : load()) };
}

/** @param {{team?: string, owned: boolean}} room */
function whose({ team, owned }) {
  if (team) return "the team's";
  return owned ? "your" : "the owner's";
}
