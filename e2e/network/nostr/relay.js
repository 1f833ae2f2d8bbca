// Puts @nostr-relay/core on a port. It checks each event's id and signature.
const { EventRepository } = require('@nostr-relay/common');
const { NostrRelay } = require('@nostr-relay/core');
const { WebSocketServer } = require('ws');

// Shoal sends only ephemeral events, so there is nothing to store.
class Nothing extends EventRepository {
  isSearchSupported() { return false; }
  upsert() { throw new Error('this event is not ephemeral'); }
  find() { return []; }
  async destroy() {}
}

const relay = new NostrRelay(new Nothing());
new WebSocketServer({ port: Number(process.argv[2]) }).on('connection', (ws) => {
  relay.handleConnection(ws);
  ws.on('message', (data) => relay.handleMessage(ws, JSON.parse(data)));
  ws.on('close', () => relay.handleDisconnect(ws));
  ws.on('error', () => {});
});
