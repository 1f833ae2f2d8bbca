package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"shoal/game/bot"
	"shoal/internal/web"
	"shoal/net/link"
)

type botCommand struct {
	Code []string `arg:"" optional:"" help:"The room to join. With none, it opens a room and prints the code."`

	playerFlags
	webFlags

	Pointer   string        `group:"Bot" placeholder:"FILE" help:"Steer by a recording, looped: CSV with the header ms,x,y. Without it the bot hunts food."`
	For       time.Duration `group:"Bot" placeholder:"DURATION" help:"Leave after that long, such as 90s or 5m."`
	StartWith int           `group:"Bot" placeholder:"N" help:"As leader, press Start once N players, itself included, are ready."`
	Sound     bool          `group:"Bot" help:"Play sound, as the window does."`
}

// Validate is called by kong.
func (c *botCommand) Validate() error {
	switch {
	case c.For < 0:
		return errors.New("--for must be a length of time, such as 90s")
	case c.StartWith < 0 || c.StartWith > link.MaxPlayers:
		return fmt.Errorf("--start-with must be from 1 to %d, which is a full room", link.MaxPlayers)
	case c.Sound && headless:
		return errors.New("the headless build has no sound: leave out --sound, or use the desktop build")
	}
	return c.playerFlags.Validate()
}

func (c *botCommand) Run(ctx context.Context, con console) error {
	codeOut := con.out
	if c.Log == "-" {
		codeOut = con.err
	}
	return c.withPlayer(&c.playerFlags, con, func(player bot.Player, _ *web.Sharer) error {
		if c.Sound {
			player.Mixer = openMixer()
			defer player.Mixer.Close()
		}
		return bot.Run(ctx, bot.Config{
			Player: player, Home: c.Home, Code: strings.Join(c.Code, " "), Songs: c.Song,
			Pointer: c.Pointer, For: c.For, StartWith: c.StartWith,
			Opened:  func(code string) { fmt.Fprintln(codeOut, code) },
			Trouble: con.complain,
		})
	})
}
