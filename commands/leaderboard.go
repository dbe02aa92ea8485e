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
	asked := c.variant()
	if c.Kind == interaction.KindCommand && !c.has("variant") {
		asked = game.Both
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
	ranking := game.Ranking{Guild: c.Guild, Variant: view.Shown(asked), View: view, Day: game.PuzzleAt(c.now, server.Zone), Zone: server.Zone}
	if previous {
		ranking = ranking.Previous()
	}
	board := render.LeaderboardView{View: view, Variant: asked, Previous: previous, Today: ranking.Day, Page: page, Asker: c.User}
	if err := b.loadAsker(ctx, c, &board); err != nil {
		return fail(err)
	}
	standings, err := b.Store.Standings(ctx, ranking, c.now)
	if err != nil {
		return fail(err)
	}
	board.Count, board.Entries, board.Own = len(standings), standings.Entries(render.PageOf(page, len(standings))), standings.Of(c.User.ID)
	if err := b.Store.Name(ctx, c.Guild, board.Entries, board.Own); err != nil {
		return fail(err)
	}
	if len(board.Own) == 0 {
		if board.Hidden, err = b.Store.IsHidden(ctx, c.Guild, c.User.ID); err != nil {
			return fail(err)
		}
	}
	board.Private = private || board.Hidden
	response := c.replyAs(board.Private, func(p *render.Printer) interaction.Message { return p.Leaderboard(board) })
	if advice, has := c.private.LeaderboardAdvice(board); has && c.Kind == interaction.KindCommand {
		response.Messages = append(response.Messages, advice)
	}
	if c.Guild.IsServer() && !c.NotInstalled {
		response.Ranks = &game.Members{Guild: c.Guild}
		response.Ranks.Add(board.Entries)
	}
	return response, nil
}

// loadAsker adds what may keep the asker off a leaderboard: their setting, and how far they are with its daily puzzles.
func (b *Bot) loadAsker(ctx context.Context, c *call, board *render.LeaderboardView) error {
	variants := []game.Variant{board.View.Shown(board.Variant)}
	if variants[0] == game.Both {
		variants = game.DailyVariants()
	}
	board.OwnDayOver = true
	for _, variant := range variants {
		asker, err := b.Store.Player(ctx, variant, c.User.ID, c.now)
		if err != nil {
			return err
		}
		board.Unlisted = asker.Unlisted
		if asker.Zone.IsSet() { // A player with no zone will take the server's at their first daily.
			board.OwnDay = asker.Today(c.now)
		}
		board.OwnDayOver = board.OwnDayOver && asker.Summary.Through == asker.Today(c.now)
	}
	return nil
}
