package codec

import "testing"

// The samples in sound/song/testdata check the sound. These reach the parsers
// without a container, a checksum or a recover in the way.

func requireCounted(t *testing.T, c Codec, packet []byte) {
	t.Helper()
	sound, frames := c.Strip(packet)
	if len(sound) == 0 {
		return
	}
	if got := len(c.Decode(append([]byte(nil), sound...))); got != frames {
		t.Errorf("a packet of %d frames gave %d", frames, got)
	}
}

func FuzzALAC(f *testing.F) {
	config := []byte("\x00\x00\x00\x40\x00\x10\x28\x0a\x0e\x02\x00\xff\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xac\x44")
	f.Add(config, []byte("\x20\x00\x00\x04\x02\x13\x08\x01\x40\x00\x80\x12\x34\x56\x78\x9a\xbc\xde\xf0"))
	f.Fuzz(func(t *testing.T, config, packet []byte) {
		if c, err := NewALAC(config); err == nil {
			requireCounted(t, c, packet)
		}
	})
}

func FuzzAAC(f *testing.F) {
	f.Add(AACConfig(2, 4, 6), []byte("\x21\x10\x04\x60\x8c\x1c"))
	f.Add(AACConfig(2, 11, 1), []byte("\x01\x18\x20\x07"))
	f.Fuzz(func(t *testing.T, config, packet []byte) {
		if c, err := NewAAC(config); err == nil {
			requireCounted(t, c, packet)
		}
	})
}

func FuzzOpus(f *testing.F) {
	f.Add([]byte("OpusHead\x01\x03\x38\x01\x80\xbb\x00\x00\x00\x00\x01\x02\x01\x00\x02\x01"), []byte("\xfc\x02\xff\xfe\xf8\xff\xfe"))
	f.Fuzz(func(t *testing.T, head, packet []byte) {
		if c, _, err := NewOpus(head); err == nil {
			requireCounted(t, c, packet)
		}
	})
}

func FuzzFLAC(f *testing.F) {
	f.Add([]byte("\x10\x00\x10\x00\x00\x00\x00\x00\x00\x00\x01\xf4\x00\xf0"+string(make([]byte, 20))), []byte("\xff\xf8\xc0\x08\x00\x07\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, info, packet []byte) {
		if c, err := NewFLAC(info); err == nil {
			if got := len(c.Decode(packet)); got != 0 && got != c.Header(packet).Frames {
				t.Errorf("a frame of %d gave %d", c.Header(packet).Frames, got)
			}
		}
	})
}

func TestOpussPaddingIsBlankedInEachStream(t *testing.T) {
	c, _, err := NewOpus([]byte("OpusHead\x01\x03\x38\x01\x80\xbb\x00\x00\x00\x00\x01\x02\x01\x00\x02\x01 and more"))
	if err != nil {
		t.Fatal(err)
	}
	sound, frames := c.Strip([]byte("\xfb\x41\x03\x02abPAD" + "\xfb\x41\x04cdMORE"))
	if want := "\xfb\x41\x03\x02ab\x00\x00\x00" + "\xfb\x41\x04cd\x00\x00\x00\x00"; string(sound) != want || frames != 960 || len(c.Format().Setup) != 25 {
		t.Errorf("it became %q, of %d frames, with the setup %q", sound, frames, c.Format().Setup)
	}
}

func TestEachOfOpussFramingsDelimitsItself(t *testing.T) {
	for delimited, plain := range map[string]string{
		"\xf8\x02ab":                      "\xf8ab",
		"\xf9\x01ab":                      "\xf9ab",
		"\xfa\x01\x02abc":                 "\xfa\x01abc",
		"\xfb\x03\x01abc":                 "\xfb\x03abc",
		"\xfb\xc2\x02\x01\x02abc\x00\x00": "\xfb\xc2\x02\x01abc\x00\x00",
	} {
		data := delimited + "next"
		at, _ := measureOpus([]byte(data), true)
		if got, rest := data[:at.header]+data[at.body:at.end], data[at.end:]; got != plain || rest != "next" {
			t.Errorf("%q was cut into %q and %q", delimited, got, rest)
		}
	}
}
