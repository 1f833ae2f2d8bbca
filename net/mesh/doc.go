// Package mesh provides a [link.Link] over WebRTC: every player holds a
// connection to every other, and no server runs the game.
//
// Every connection begins with the same four signed messages:
//
//	caller                                      member
//	  │ ── query   a token of the caller's ──────▶ │  may refuse: full, locked, another version
//	  │ ◀─ reply   that token, and its own ─────── │
//	  │ ── offer   the member's token, SDP ──────▶ │  the token is spent
//	  │ ◀─ answer  SDP ─────────────────────────── │
//	  │ ═══════════ ICE, DTLS and SCTP ═══════════ │  each SDP names a certificate
//	  │ ◀─ roster  who else is here ────────────── │  may still refuse
//	  │ ── roster ───────────────────────────────▶ │
//
// A signature ties an id to its certificate, and a token makes a replayed message
// worthless without trusting anyone's clock. A newcomer's messages go by the
// signaling hub, sealed with the room's code, until it reaches one member. That
// member's roster names the rest, and it carries the messages to them. If two
// players then find no route to each other, it carries a whole connection.
//
// Two players who signal at the same server start at once on a tunnel through its
// WebSockets, and move to WebRTC if that opens. So whoever can load the page gets in.
//
// A node is the Link. It is made of these parts, each of which uses only earlier ones:
//
//	join       whether this player is in the room yet, and if not, why
//	peers      who is known, how each is connected to whom, and what is carried for others
//	admission  who may enter
//	signaler   signs and sends the handshake's messages, and issues tokens
//	search     when to query by the hub, and whom to call next
//	members    puts connections to use, and reports who comes and goes
//	handshake  turns messages into connections
//
// docs/dev/connecting.md gives the bytes.
package mesh
