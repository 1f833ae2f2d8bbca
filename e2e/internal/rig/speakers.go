//go:build e2e && linux

package rig

// StartSpeakers gives the machine a PulseAudio server, with a card that nobody hears.
func (m *Machine) StartSpeakers() {
	m.t.Helper()
	const port = "127.0.0.1:4713"
	m.Setenv("PULSE_SERVER", "tcp:"+port)
	m.Start("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no",
		"-L", "module-null-sink rate=48000", "-L", "module-native-protocol-tcp auth-anonymous=1 listen=127.0.0.1")
	m.AwaitPort(port)
}
