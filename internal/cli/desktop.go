//go:build !headless

package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"shoal/game"
	"shoal/internal/crash"
	"shoal/internal/lang"
	"shoal/internal/web"
	"shoal/net/invite"
)

const (
	headless    = false
	description = `Shoal is an aquarium that friends share. "shoal" opens the window, and "shoal CODE" joins a friend's room.`
)

type desktopCommands struct {
	Play    playCommand    `cmd:"" default:"withargs" help:"Open the window. The word play may be left out."`
	Doctor  doctorCommand  `cmd:"" help:"Try the network, sound and display, and say what to do."`
	Song    songCommand    `cmd:"" help:"Show how a song is read."`
	Compose composeCommand `cmd:"" help:"Write the song of a seed to a WAV file."`
	Witness witnessCommand `cmd:"" hidden:""`
}

type playCommand struct {
	Code []string `arg:"" optional:"" help:"The room to join."`

	playerFlags
	webFlags

	TV bool `help:"Be a big screen, with no fish of its own."`
}

func (c *playCommand) Run(ctx context.Context, con console) error {
	again := false
	err := crash.Watch([]string{"witness", "--home=" + c.Home, "--lang=" + c.Lang}, func() error {
		err := c.play(ctx, con)
		if again = errors.Is(err, game.ErrTryOpenGL); again {
			con.complain(err.Error())
			return nil
		}
		return err
	})
	if !again {
		return err
	}
	// The settings say so too, but they may not have been saved.
	if err := os.Setenv("EBITENGINE_GRAPHICS_LIBRARY", "opengl"); err != nil {
		return err
	}
	return crash.Restart()
}

func (c *playCommand) play(ctx context.Context, con console) error {
	code, err := c.room()
	if err != nil {
		return err
	}
	return c.withPlayer(&c.playerFlags, con, func(player game.Player, sharer *web.Sharer) error {
		player.Mixer, player.Screen = openMixer(), c.TV
		defer player.Mixer.Close()
		return game.Run(ctx, game.Config{
			Player: player, Home: c.Home, Code: code, Songs: c.Song, Links: sharer, Site: c.site(), Invite: c.Web != "", Lang: c.Lang,
		})
	})
}

// publishedSite is where the page of this release is published, if it is. The release's build sets it.
var publishedSite string

// site is empty under --no-public, since a published page meets by the public brokers.
func (c *playCommand) site() string {
	if c.NoPublic {
		return ""
	}
	return publishedSite
}

// room refuses a mistyped code, or command, before any window opens.
func (c *playCommand) room() (string, error) {
	if len(c.Code) == 0 {
		return "", nil
	}
	code, err := invite.Parse(strings.Join(c.Code, " "))
	if err != nil {
		return "", fmt.Errorf("%w (for commands, see shoal --help)", err)
	}
	return code.String(), nil
}

// witnessCommand is the second process that crash.Watch starts.
type witnessCommand struct {
	Home, Lang string
	Alert      bool `env:"-"`
}

func (c *witnessCommand) Run(v version, con console) error {
	if c.Alert { // A terminal gets English.
		lang.Choose(c.Lang)
	}
	story, ok := crash.Witness(os.Stdin, c.Home, string(v))
	switch {
	case !ok:
	case c.Alert:
		return crash.Alert(story, game.Alert)
	default:
		con.complain(story)
	}
	return nil
}
