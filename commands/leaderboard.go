package commands

import (
	"cmp"
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) leaderboard(ctx context.Context, c *call) (interaction.Response, error) {
	return b.showLeaderboard(ctx, c, cmp.Or(game.View(c.Text("view")), game.ViewToday), 1, c.Flag("private"))
}

// turnPage turns the asker's own leaderboard in place. Anyone else gets a private copy, and so does a hidden player.
func (b *Bot) turnPage(ctx context.Context, c *call) (interaction.Response, error) {
	own := c.click.Asker == c.User.ID
	response, err := b.showLeaderboard(ctx, c, c.click.View, c.click.Page, c.OnPrivate || !own)
	if err != nil || !own || response.Messages[0].Private != c.OnPrivate {
		return response, err
	}
	response.Update, response.Messages = &response.Messages[0], nil
	return response, nil
}

func (b *Bot) showLeaderboard(ctx context.Context, c *call, view game.View, page int, private bool) (interaction.Response, error) {
	if c.Guild == 0 {
		return fail(game.Refuse("refuse.needs_server"))
	}
	variant, err := c.dailyVariant()
	if err != nil {
		return fail(err)
	}
	previous := c.Flag("previous") || c.click.Previous
	if previous && !view.HasPeriod() {
		return fail(game.Refuse("refuse.no_period"))
	}
	if err := b.remember(ctx, c); err != nil {
		return fail(err)
	}
	server, err := b.Store.Server(ctx, c.Guild)
	if err != nil {
		return fail(err)
	}
	asker, err := b.Store.Player(ctx, variant, c.User.ID, c.now)
	if err != nil {
		return fail(err)
	}
	ranking := game.Ranking{Guild: c.Guild, Variant: variant, View: view, Day: game.PuzzleAt(c.now, server.Zone), Zone: server.Zone}
	if previous {
		ranking = ranking.Previous()
	}
	board := render.LeaderboardView{View: view, Variant: variant, Previous: previous, Today: ranking.Day, Page: page, Asker: asker.ID, Unlisted: asker.Unlisted}
	if asker.Zone.IsSet() { // A player with no zone will take the server's at their first daily.
		board.OwnDay, board.OwnDayOver = asker.Today(c.now), asker.Summary.Through == asker.Today(c.now)
	}
	standings, err := b.Store.Standings(ctx, ranking, c.now)
	if err != nil {
		return fail(err)
	}
	board.Count, board.Entries, board.Own = len(standings), standings.Entries(render.PageOf(page, len(standings))), standings.Of(asker.ID)
	if err := b.Store.Name(ctx, c.Guild, board.Entries, board.Own); err != nil {
		return fail(err)
	}
	if len(board.Own) == 0 {
		if board.Hidden, err = b.Store.IsHidden(ctx, c.Guild, asker.ID); err != nil {
			return fail(err)
		}
	}
	response := c.replyAs(private || board.Hidden, func(p *render.Printer) interaction.Message { return p.Leaderboard(board) })
	if c.Guild.IsServer() && !c.NotInstalled {
		response.Ranks = &game.Members{Guild: c.Guild}
		response.Ranks.Add(board.Entries)
	}
	return response, nil
}
