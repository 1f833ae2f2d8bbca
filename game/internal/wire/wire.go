// Package wire is the messages that players send each other, and their bytes.
// docs/protocol.md says what each one means.
package wire
