// The page's end of worker.js.

export class Python {
  /**
   * @param {URL} address
   * @param {(share: number) => void} onProgress
   * @param {(reply: any) => void} onReply Hears every reply, before whoever asked does.
   */
  constructor(address, onProgress, onReply) {
    /** @type {Map<number, (reply: any) => void>} */
    this.asked = new Map();
    this.tickets = 0;
    this.worker = new Worker(address, { type: "module" });
    this.worker.onerror = () => onReply({ failed: "no_download" });
    this.worker.onmessage = ({ data: { progress, ticket, reply } }) => {
      if (!reply) return onProgress(progress);
      onReply(reply);
      this.asked.get(ticket)?.(reply);
      this.asked.delete(ticket);
    };
  }

  /**
   * A request that is made before Python has started waits its turn.
   * @param {object} request
   * @returns {Promise<any>}
   */
  ask(request) {
    const ticket = ++this.tickets;
    this.worker.postMessage({ ticket, request });
    return new Promise((resolve) => this.asked.set(ticket, resolve));
  }
}
