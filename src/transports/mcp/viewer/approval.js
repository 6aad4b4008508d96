// The question, its two answers, and telling the agent.
import { askHost, callTool, element } from "./host.js";

/** The second half of a double click must not approve what the first half brought up. */
const SETTLE_MILLISECONDS = 700;
const CHANGED =
  "The document, or a file that it would replace, changed after it was shown. Nothing was done. Look again.";
const OTHER_WAY = "Starting the server with the setting approval: token lets you approve in the chat instead.";
/** With these, a request has ended without this view's doing. */
const ENDED = { already_approved: "success", not_approved: "", approval_spent: "danger", approval_expired: "warning" };

export function showStatus(text, tone) {
  const status = element("status");
  status.textContent = text;
  if (tone === undefined) status.removeAttribute("class");
  else status.className = tone;
}

/** What a call that ran has done, from its result. */
export function summaryOf({ file_path, paths, signed_by } = {}) {
  if (file_path) return `Saved to ${file_path}`;
  if (paths) return `Saved ${paths.length} ${paths.length === 1 ? "file" : "files"}.`;
  return signed_by ? `Signed by ${signed_by}.` : "";
}

export class Approval {
  #secret;
  #expiry;
  /** Rises whenever what is on show is replaced or withdrawn. */
  #round = 0;
  #ended = false;
  /** An answer was sent, and no reply came. */
  #unconfirmed = false;

  /** `call` is what `viewer_approval` needs to find the request. */
  constructor(call, reader) {
    [this.call, this.reader] = [call, reader];
    element("approve").onclick = () => this.#answer(true);
    element("decline").onclick = () => this.#answer(false);
    element("regardless").onchange = () => this.#updateAnswers();
    if (!reader) return;
    reader.onChange = (isLater) =>
      this.#ended ? reader.reload() : this.present(undefined, isLater ? CHANGED : undefined);
    reader.onUnseen = () => {
      element("regardless").checked = false;
      this.#updateAnswers();
    };
  }

  /** Approve works only once the pages on show are of the revision that the secret is for. */
  async present(known, notice) {
    const round = this.#withdraw(), shown = this.reader?.reload();
    try {
      const review = known ?? (await callTool("viewer_approval", this.call)).data;
      if (!review) throw new Error("This app did not pass the question on.");
      const { details, secret, revisions, expires_in } = review;
      await shown;
      if (round !== this.#round) return;
      const isStale = Object.entries(revisions).some(([id, revision]) => {
        const isOnShow = id === element("documents").value && element("page-note").textContent === "";
        return isOnShow && this.reader.revisions.get(id) !== revision;
      });
      if (isStale) return await this.present(undefined, CHANGED);
      showDetails(details);
      showStatus(notice ?? "", notice && "warning");
      this.#expiry = setTimeout(() => this.#expire(), expires_in * 1000);
      element("answers").hidden = false;
      if (notice) await new Promise((resolve) => setTimeout(resolve, SETTLE_MILLISECONDS));
      if (round !== this.#round) return;
      this.#secret = secret;
      this.#updateAnswers();
    } catch ({ code, message }) {
      this.#end(code ? message : `${message} ${OTHER_WAY}`, ENDED[code] ?? "danger");
      if (this.#unconfirmed && code) tellAgent(reportOf(this.call.tool, code));
    }
  }

  async #answer(approve) {
    const secret = this.#secret, { tool } = this.call;
    if (!secret) return;
    this.#withdraw();
    showStatus(approve ? "Working…" : "");
    try {
      const { result, data } = await callTool("viewer_approval", { ...this.call, secret, approve });
      if (data) return await this.present(data, CHANGED);
      this.#end(`Approved. ${summaryOf(result.structuredContent) || "Done."}`, "success");
      const [, made] = /^(doc_\w+)$/.exec(result.structuredContent?.document_id) ?? [];
      tellAgent(reportOf(tool, "already_approved") + (made ? ` Its document_id is ${made}.` : ""), result.content);
    } catch (error) {
      // The call may or may not have arrived, and the server knows which.
      if (!error.code) {
        this.#unconfirmed = true;
        return await this.present(undefined, `Your answer may not have arrived (${error.message}). Try again.`);
      }
      this.#end(error.message, ENDED[error.code] ?? "danger");
      if (this.#unconfirmed || (error.code === "not_approved" && !approve) || !(error.code in ENDED)) {
        tellAgent(reportOf(tool, error.code), [{ type: "text", text: error.message }]);
      }
    }
  }

  #expire() {
    this.#end("This request has expired. Ask for it again if you still want it.", "warning");
    addToContext([{ type: "text", text: `The request to approve ${this.call.tool} expired without an answer here.` }]);
  }

  #withdraw() {
    this.#secret = undefined;
    clearTimeout(this.#expiry);
    element("regardless").checked = false;
    this.#updateAnswers();
    return ++this.#round;
  }

  /** A page that cannot be drawn holds Approve back, until the human says that they know. */
  #updateAnswers() {
    const unseen = [...this.reader?.unseen ?? []];
    element("unseen").hidden = !this.#secret || unseen.length === 0;
    element("unseen-text").textContent = `Let me approve without having seen ${unseen.join(", ")}`;
    element("decline").disabled = !this.#secret;
    element("approve").disabled = !this.#secret || (unseen.length > 0 && !element("regardless").checked);
  }

  #end(text, tone) {
    this.#withdraw();
    this.#ended = element("answers").hidden = true;
    showStatus(text, tone);
  }
}

/** For the agent: how a request ended, by the code that the server gives for that. */
function reportOf(tool, code) {
  if (code === "already_approved") return `I approved ${tool} in the viewer, and it ran.`;
  if (code === "not_approved") return `I declined ${tool} in the viewer. Nothing was done, and the document is kept.`;
  return `I answered ${tool} in the viewer, but it failed with ${code}.`;
}

function showDetails(details) {
  const [question, ...lines] = details.split("\n");
  element("question").textContent = question;
  element("details").replaceChildren(...lines.map((textContent) => {
    const isGrave = /^(This OVERWRITES|- OVERWRITES|Files: .*OVERWRITE|Protection: REMOVED)/.test(textContent);
    const className = isGrave ? "danger" : textContent.startsWith("Warning") ? "warning" : "";
    return Object.assign(document.createElement("p"), { textContent, className });
  }));
  element("request").hidden = false;
}

function addToContext(content) {
  return askHost("ui/update-model-context", { content }).catch(() => {});
}

/** A message speaks as the user, so it holds only our own words. What came from a file or the agent goes in as context. */
async function tellAgent(text, more = []) {
  await addToContext([{ type: "text", text }, ...more]);
  const { isError } = await askHost("ui/message", { role: "user", content: [{ type: "text", text }] })
    .catch(() => ({ isError: true }));
  if (isError) element("status").append(" Tell the assistant, which this app may not have done.");
}
