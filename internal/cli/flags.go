package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"shoal/game/bot"
	"shoal/internal/lang"
	"shoal/net/mesh"
	"shoal/sound/listen"
)

// playerFlags are those of the window, the bot and doctor.
type playerFlags struct {
	Name      string   `placeholder:"NAME" help:"The player's name."`
	Home      string   `placeholder:"DIR" help:"Keep settings, identity and songs there, not in the system's usual folders."`
	Song      []string `placeholder:"FILE" sep:"none" help:"Queue that song, or folder of songs. May be repeated."`
	Lang      string   `placeholder:"CODE" help:"The window's language for this run: en, es, fr, de, pt, ru or ja."`
	NoEffects bool     `help:"Play music only."`
	Mode      string   `placeholder:"NAME" help:"As leader, play that mode, such as feast (the default), pearl or together."`
	Match     int      `placeholder:"N" help:"As leader, play matches of N songs, such as 3 or 5."`
	Today     bool     `help:"As leader, play today's song first."`
	Hear      string   `placeholder:"SOURCE" help:"As leader, listen along to speakers or microphone."`

	Server    string   `group:"Meeting" placeholder:"ADDR" help:"A shoal serve: host:port, or a ws:// or wss:// URL."`
	MQTT      []string `group:"Meeting" placeholder:"URL" help:"An MQTT broker. May be repeated."`
	Nostr     []string `group:"Meeting" placeholder:"URL" help:"A Nostr relay. May be repeated."`
	ICE       []string `group:"Meeting" placeholder:"URL" help:"stun:HOST:PORT, or turn:USER:PASSWORD@HOST:PORT. May be repeated."`
	NoPublic  bool     `group:"Meeting" help:"Use none of the built-in public brokers, relays and STUN servers."`
	NoLAN     bool     `group:"Meeting" help:"Send and hear no local broadcasts."`
	NoPortMap bool     `group:"Meeting" help:"Do not ask the router for a port."`

	Log       string `group:"Event log" placeholder:"FILE" help:"Write the event log there; - is standard output."`
	LogFrames bool   `group:"Event log" help:"Add a frame line 60 times a second."`
	LogHealth bool   `group:"Event log" help:"Add a health line every 5 seconds."`
}

// Validate is called by kong.
func (f *playerFlags) Validate() error {
	return cmp.Or(lang.Check(f.Lang), f.player().Check(), checkSource(f.Hear), f.mesh().Validate())
}

// sources are the values of --hear.
var sources = map[string]listen.Source{"speakers": listen.Speakers, "microphone": listen.Microphone}

func checkSource(name string) error {
	switch source, known := sources[name]; {
	case name == "":
	case !known:
		return fmt.Errorf("--hear must be speakers or microphone, not %q", name)
	case headless:
		return errors.New("the headless build cannot listen: leave out --hear, or use the desktop build")
	case !slices.Contains(listen.Sources(), source):
		return fmt.Errorf("this system does not let Shoal hear its %s: use --hear microphone", name)
	}
	return nil
}

func (f *playerFlags) player() bot.Player {
	return bot.Player{Name: f.Name, NoEffects: f.NoEffects, Mode: f.Mode, Match: f.Match, Today: f.Today, Hear: sources[f.Hear], LogFrames: f.LogFrames}
}

func (f *playerFlags) mesh() mesh.Config {
	return mesh.Config{Server: f.Server, MQTT: f.MQTT, Nostr: f.Nostr, ICE: f.ICE, NoPublic: f.NoPublic, NoLAN: f.NoLAN, PortMap: !f.NoPortMap}
}
