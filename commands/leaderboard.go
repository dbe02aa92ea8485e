package commands

import (
	"cmp"
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) leaderboardFeature() feature {
	return feature{
		commands: []command{b.define("clocks leaderboard", "command.leaderboard", b.leaderboard,
			choiceOption(b, "view", "option.view", game.Views()), b.privateOption())},
		buttons: buttons{interaction.VerbView: {handle: b.turnPage}, interaction.VerbPage: {handle: b.turnPage}},
	}
}

func (b *Bot) leaderboard(ctx context.Context, c *call) (interaction.Response, error) {
	return b.showLeaderboard(ctx, c, cmp.Or(game.View(c.Text("view")), game.ViewToday), 1, c.Flag("private"))
}

// turnPage turns the asker's own leaderboard in place, and gives anyone else a private copy.
func (b *Bot) turnPage(ctx context.Context, c *call) (interaction.Response, error) {
	own := c.click.Asker == c.User.ID
	response, err := b.showLeaderboard(ctx, c, c.click.View, c.click.Page, c.OnPrivate || !own)
	if err != nil || !own {
		return response, err
	}
	return update(response.Messages[0]), nil
}

func (b *Bot) showLeaderboard(ctx context.Context, c *call, view game.View, page int, private bool) (interaction.Response, error) {
	if c.Guild == 0 {
		return fail(interaction.ErrNeedsServer)
	}
	if err := b.remember(ctx, c); err != nil {
		return fail(err)
	}
	server, err := b.store.Server(ctx, c.Guild)
	if err != nil {
		return fail(err)
	}
	asker, err := b.store.Player(ctx, c.User.ID, c.now)
	if err != nil {
		return fail(err)
	}
	board := render.LeaderboardView{View: view, Today: game.PuzzleAt(c.now, server.Zone), Page: page, Asker: asker.ID, Unlisted: asker.Unlisted}
	if board.Entries, err = b.store.Leaderboard(ctx, c.Guild, view, board.Today, c.now); err != nil {
		return fail(err)
	}
	return c.replyAs(private, func(p *render.Printer) interaction.Message { return p.Leaderboard(board) }), nil
}
