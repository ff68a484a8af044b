{
  const url = new URL(document.currentScript.dataset.socket, location).href.replace(/^http/, "ws");
  window.earlySocket = new WebSocket(url, "lucie.v1.msgpack");
}
