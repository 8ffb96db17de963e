// The foot of a card: its buttons while it is open, and then how it ended.

/** @import { Approval } from "../lib/types.js" */
import { clone, find, setText, slot } from "../lib/dom.js";
import { exact } from "../lib/exact.js";
import { fullTime, isolated } from "../lib/format.js";
import { runAnswers } from "./answers.js";

/**
 * @param {Approval} approval
 * @param {(decision: string, comment: string) => Promise<unknown>} decide
 */
export function createVerdict(approval, decide) {
  const verdict = clone("#verdict-template");
  const options = approval.options.map((option) => {
    const button = clone("#option-template");
    button.dataset.decision = option;
    find("bdi", button).textContent = exact(option);
    return button;
  });
  if (options.length > 0) find('[data-decision="approve"]', verdict).replaceWith(...options);
  showVerdict(verdict, approval);
  return runAnswers(verdict, decide);
}

/**
 * @param {HTMLElement} verdict
 * @param {Approval} approval
 */
export function showVerdict(verdict, approval) {
  slot(verdict, "form").hidden = !approval.canDecide;
  setText(slot(verdict, "state"), approval.problem ?? stateOf(approval));
}

/** @param {string} decision */
export function decisionLabel(decision) {
  if (decision === "approve") return "Approved";
  return decision === "deny" ? "Denied" : `Chose “${isolated(decision)}”`;
}

/** @param {Approval} approval */
function stateOf({ status, decision = "", decidedBy, expiresAt, canDecide, options, private: secret }) {
  if (status === "withdrawn") return "Withdrawn before anybody answered";
  if (status === "expired") return "Expired with no answer";
  if (status === "decided") return decisionLabel(decision) + (decidedBy ? ` · ${isolated(decidedBy)}` : "");
  const expiry = `Expires ${fullTime(new Date(expiresAt))}`;
  if (canDecide) return secret ? `Private: only you see this · ${expiry}` : expiry;
  const choices = options.length > 0 ? ` to choose: ${options.map(isolated).join(", ")}` : "";
  return `Waiting for its owner or an admin${choices} · ${expiry}`;
}
