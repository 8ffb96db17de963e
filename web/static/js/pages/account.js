import { startPassword } from "../account/password.js";
import { startProfile } from "../account/profile.js";
import { startPassphrase } from "../account/sealed.js";
import { startTokens } from "../account/tokens.js";
import { api } from "../lib/api.js";
import { onClick } from "../lib/dom.js";
import { ApiError, apiError } from "../lib/errors.js";
import { refreshLive } from "../shell/live.js";
import { leaveAccount, startShell } from "../shell/shell.js";
import { onOpen, onSubmit } from "../ui/dialog.js";
import { toast, toastError } from "../ui/toast.js";

startShell().onRefresh = () => refreshLive({ gently: true });
startProfile();
startPassword();
startTokens();
startPassphrase();

onClick("[data-end-session]", (button) => endSession(button.dataset.endSession).catch(toastError));
onSubmit("sign-out-dialog", () => api("DELETE", "/api/sessions").then(leaveAccount));
onSubmit("new-team-dialog", async (body) => {
  /** @type {{id: string}} */
  const { id } = await api("POST", "/api/teams", { body });
  location.assign(`/team/${id}`);
});
onOpen("delete-account-dialog", () => refreshLive());
onSubmit("delete-account-dialog", deleteAccount);

/** @param {Record<string, string>} fields */
async function deleteAccount({ confirm, deleteKept }) {
  try {
    await api("DELETE", "/api/account", { body: { confirm, deleteKept: Boolean(deleteKept) } });
  } catch (error) {
    const { code } = apiError(error);
    if (code !== "unreachable") throw error;
    // The server goes on with a deletion when the browser has given up on it.
    const pending = "The server has not answered, and may still be deleting your account.";
    throw new ApiError(`${pending} Reload in a minute: if you are signed out, it is done.`, code);
  }
  await leaveAccount();
}

/** @param {string | undefined} id */
async function endSession(id) {
  await api("DELETE", `/api/sessions/${id}`);
  toast("That browser is signed out");
  await refreshLive();
}
