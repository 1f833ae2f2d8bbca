//go:build !headless

package device

import "github.com/ebitengine/purego"

var drivers = []driver{playPulse, playOto}

// otoLatency is from when oto takes a frame until it is heard. With ALSA it
// takes a period, which is half of the buffer, before there is room for it.
const otoLatency = deviceBuffer * 3 / 2

// prepareSystem stops ALSA from printing a screenful of complaints when there
// is no sound card. ALSA's error handler becomes a function of its own that
// ignores its arguments and does nothing.
func prepareSystem() {
	alsa, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		return // oto reports this
	}
	setHandler, _ := purego.Dlsym(alsa, "snd_lib_error_set_handler")
	harmless, _ := purego.Dlsym(alsa, "snd_asoundlib_version")
	if setHandler != 0 {
		purego.SyscallN(setHandler, harmless)
	}
}
