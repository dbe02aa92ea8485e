package main

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"clocksbot/internal/app/discord"
	"clocksbot/internal/app/metrics"
	"clocksbot/store"
)

// gatewayServers is the most servers that Discord serves over one gateway connection.
const gatewayServers = 2500

func (e *examination) checkSettings(context.Context) {
	for _, mistake := range e.mistakes {
		e.problem("%v", mistake)
	}
	for _, warning := range e.warnings {
		e.problem("%s", warning)
	}
}

func (e *examination) checkStore(ctx context.Context) {
	condition, err := store.Examine(ctx, e.store)
	e.failedPosts, e.storeMissing = condition.FailedPosts, condition.Missing
	cannotStart := e.backupFolder(0).CheckStart(ctx)
	switch where := store.Describe(e.store); {
	case err != nil:
		e.problem("%v\nMend that, or set CLOCKS_STORE to a store that the bot can use", err)
	case cannotStart != nil:
		e.problem("%v", cannotStart)
	case condition.Missing:
		e.note("advice", "the next start creates a new, empty store at %s; if you expected your data, check CLOCKS_STORE", where)
	case condition.Outdated:
		e.note("advice", "the next start migrates %s; run `bot backup` first", where)
	default:
		e.note("ok", "%s", where)
	}
}

func (e *examination) checkBackups(ctx context.Context) {
	const tooOld = 48 * time.Hour
	if e.backupDays() == 0 || e.storeMissing {
		e.note("skipped", "no automatic backups are due")
		return
	}
	switch newest, found, err := e.backupFolder(store.IDOf(ctx, e.store)).Newest(); {
	case err != nil:
		e.problem("%v; set CLOCKS_BACKUP_DIR to a folder that the bot may write to", err)
	case !found:
		e.note("advice", "the data file has none yet; the bot takes one when it starts, and its log says why if it cannot")
	case time.Since(newest.Taken) > tooOld:
		e.problem("the newest is over two days old, from %s; start the bot if it is stopped, and otherwise its log says why", newest.Taken.Format(time.DateOnly))
	}
}

func (e *examination) checkPosts(context.Context) {
	if n := len(e.failedPosts); n > 0 {
		e.problem("the last daily post failed in %d of the servers, among them %v; there, /clocks-admin status shows the cause and its fix", n, e.failedPosts[:min(n, 5)])
	}
}

func (e *examination) checkToken(ctx context.Context) {
	if e.token == "" {
		e.problem("%s", noToken)
		return
	}
	app, err := discord.NewClient(e.token, e.apiURL).Application(ctx)
	if err == nil {
		e.portal, err = app.Portal(ctx)
	}
	if e.answered(err) {
		e.app = app
		e.note("ok", "it belongs to %s", app.Name)
	}
}

// answered reports whether a request succeeded, and records a problem if it did not.
func (e *examination) answered(err error) bool {
	switch {
	case errors.Is(err, discord.ErrBadToken):
		e.problem("%v", err)
	case errors.Is(err, discord.ErrNotInServer):
		e.problem("DISCORD_GUILD_ID: %v; unset the variable, or invite the bot: %s", err, e.app.InviteURL())
	case err != nil:
		e.problem("asking Discord failed: %v; check the network, HTTPS_PROXY and DISCORD_API_URL, and try again", err)
	}
	return err == nil
}

func (e *examination) checkEndpoint(context.Context) {
	switch gateway := e.interactionsAddr == ""; {
	case gateway && e.app.EndpointURL != "":
		e.problem("%s", leftoverEndpoint)
	case !gateway && e.app.EndpointURL == "":
		e.problem("Discord sends nothing to CLOCKS_INTERACTIONS_ADDR; under General Information, set Interactions Endpoint URL to https://YOUR-HOST/interactions")
	}
	if e.interactionsAddr == "" && e.portal.Servers >= gatewayServers {
		e.problem("the bot is in about %d servers, so the gateway closes with 4011; set CLOCKS_INTERACTIONS_ADDR to use the HTTP endpoint", e.portal.Servers)
	}
	if key, err := discord.ParsePublicKey(e.app.PublicKey); err == nil && e.publicKey != nil && !key.Equal(e.publicKey) {
		e.problem("DISCORD_PUBLIC_KEY is another application's; unset it, and the bot fetches the right one")
	}
}

func (e *examination) checkCommands(ctx context.Context) {
	switch missing, err := e.app.MissingCommands(ctx, e.guild, e.definitions); {
	case !e.answered(err) || len(missing) == 0:
	case e.storeMissing && !e.app.HasCommands():
		e.note("advice", "the bot registers them when it first starts")
	default:
		e.problem("not registered: %s; start the bot, which registers them, and then reload Discord", strings.Join(missing, ", "))
	}
	if e.guild != 0 {
		e.note("advice", "they show only in server %d; unset DISCORD_GUILD_ID to offer them everywhere", e.guild)
	}
}

func (e *examination) checkEmojis(ctx context.Context) {
	switch missing, _, err := e.app.MissingEmojis(ctx); {
	case !e.answered(err) || len(missing) == 0:
	case !e.app.HasCommands(): // The bot has not yet run with this application.
		e.note("advice", "the bot uploads them when it first starts")
	default:
		e.problem("%d are not uploaded, so games are shown as text; leave the bot running to upload them, and its log says why if it cannot", len(missing))
	}
}

// checkProcess asks the running bot whether it is ready. A stopped bot is not a problem, because it may run on another machine.
func (e *examination) checkProcess(ctx context.Context) {
	if err := askHealth(ctx, e.settings); errors.Is(err, errNotRunning) {
		e.note("advice", `%v; unless one runs elsewhere, players see "The application did not respond" until you start it`, err)
	} else if err != nil {
		e.problem(`%v; players see errors or "The application did not respond", and its log says why`, err)
	}
}

func (e *examination) checkReplies(ctx context.Context) {
	var refused metrics.Refusal
	_, answer, err := askBot(ctx, e.settings, metrics.RefusalsPath)
	switch {
	case err != nil || json.Unmarshal(answer, &refused) != nil:
		e.note("skipped", "it needs a bot of this version that is running on this machine")
	case time.Since(refused.At) < time.Hour:
		e.problem("in the last hour, Discord refused the bot's reply to %q as invalid: %s; upgrade the bot, or report this as a bug",
			refused.Route, refused.Reason)
	}
}
