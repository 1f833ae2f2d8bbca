package cli

import (
	"log/slog"

	"shoal/game/bot"
	"shoal/internal/share"
	"shoal/internal/site"
	"shoal/internal/web"
	"shoal/net/mesh"
)

// webFlags are those of the window and the bot.
type webFlags struct {
	Web string `group:"Meeting" placeholder:"ADDR" help:"Serve the page for phones and browsers there, such as :7274, and signal for it."`
}

// withPlayer gives play a player with an event log and a way to dial, and the source of their rooms' links.
func (w *webFlags) withPlayer(f *playerFlags, con console, play func(bot.Player, *web.Sharer) error) error {
	return f.withLog(con, func(log *slog.Logger) error {
		page := site.NewHandler(share.Options{Signals: true, NoPublic: f.NoPublic})
		defer page.Close()
		sharer, err := web.New(web.Config{Listen: w.Web, Page: page, Addresses: mesh.Addresses, Log: log, Trouble: con.complain})
		if err != nil {
			return err
		}
		player := f.player()
		player.Dial, player.Log = sharer.Dial(f.mesh().Dial), log
		return play(player, sharer)
	})
}
