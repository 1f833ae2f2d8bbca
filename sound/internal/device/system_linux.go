//go:build !headless

package device

import "github.com/ebitengine/purego"

var drivers = []driver{playPulse, playOto}

// otoLatency is from when oto takes a frame until it is heard. With ALSA it
// takes a period, which is half of the buffer, before there is room for it.
const otoLatency = deviceBuffer * 3 / 2

// prepareSystem stops ALSA, and the JACK plugin that it tries in its turn, from
// printing a screenful of complaints when there is no sound card.
func prepareSystem() {
	hush("libasound.so.2", "snd_lib_error_set_handler", "snd_asoundlib_version")
	hush("libjack.so.0", "jack_set_error_function", "jack_get_version_string")
}

// hush makes a library's error handler a function of its own that ignores its
// arguments and does nothing.
func hush(name, setter, harmless string) {
	library, err := purego.Dlopen(name, purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		return // What is not there does not complain.
	}
	set, _ := purego.Dlsym(library, setter)
	handler, _ := purego.Dlsym(library, harmless)
	if set != 0 && handler != 0 {
		purego.SyscallN(set, handler)
	}
}
