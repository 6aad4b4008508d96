// A host, as the makers of MCP Apps build one. It runs in the browser; `server` is a function that the test exposes.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

globalThis.showView = async ({ html, args, result, theme }) => {
  const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts" });
  frame.style = "display: block; width: 100%; border: 0";
  document.body.style.margin = 0;
  document.body.replaceChildren(frame);
  const capabilities = { serverTools: {}, message: { text: {} }, updateModelContext: { text: {} } };
  const bridge = new AppBridge(null, { name: "test", version: "1" }, capabilities, { hostContext: { theme } });
  const told = globalThis.told = { messages: [], context: [] };
  globalThis.bridge = bridge;
  bridge.oncalltool = (params) => globalThis.server(params);
  bridge.onmessage = ({ content }) => (told.messages.push(content[0].text), {});
  bridge.onupdatemodelcontext = ({ content }) => (told.context = content.map(({ text }) => text), {});
  bridge.onsizechange = ({ height }) => frame.style.height = `${height}px`;
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: args });
    await bridge.sendToolResult(result);
  };
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
};
