package doctor

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"clocksbot/internal/app/discord"
	"clocksbot/internal/app/metrics"
	"clocksbot/internal/interaction"
	"clocksbot/store"
)

// gatewayServers is the most servers that Discord serves over one gateway connection.
const gatewayServers = 2500

func (e *examination) checkSettings(context.Context) {
	for _, mistake := range e.mistakes {
		e.problem("%v", mistake)
	}
	for _, warning := range e.Warnings {
		e.problem("%s", warning)
	}
}

func (e *examination) checkStore(ctx context.Context) {
	condition, err := store.Examine(ctx, e.Store)
	e.failedPosts, e.storeMissing = condition.FailedPosts, condition.Missing
	cannotStart := e.BackupFolder(0).CheckStart(ctx)
	switch where := store.Describe(e.Store); {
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
	if e.Backups == 0 || e.storeMissing {
		e.note("skipped", "no automatic backups are due")
		return
	}
	switch newest, found, err := e.BackupFolder(store.IDOf(ctx, e.Store)).Newest(); {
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
	if e.Token == "" {
		e.problem("%s", NoToken)
		return
	}
	app, err := discord.NewClient(e.Token, e.APIURL).Application(ctx)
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
	switch gateway := e.InteractionsAddr == ""; {
	case gateway && e.app.EndpointURL != "":
		e.problem("%s", LeftoverEndpoint)
	case !gateway && e.app.EndpointURL == "":
		e.problem("Discord sends nothing to CLOCKS_INTERACTIONS_ADDR; under General Information, set Interactions Endpoint URL to https://YOUR-HOST/interactions")
	}
	if e.InteractionsAddr == "" && e.app.ServerCount >= gatewayServers {
		e.problem("the bot is in about %d servers, so the gateway closes with 4011; set CLOCKS_INTERACTIONS_ADDR to use the HTTP endpoint", e.app.ServerCount)
	}
	if key, err := discord.ParsePublicKey(e.app.PublicKey); err == nil && e.PublicKey != nil && !key.Equal(e.PublicKey) {
		e.problem("DISCORD_PUBLIC_KEY is another application's; unset it, and the bot fetches the right one")
	}
}

func (e *examination) checkContact(context.Context) {
	if e.app.Public && e.Contact == "" {
		e.note("advice", "the bot is public, and Discord asks that its users can reach you; set CLOCKS_CONTACT to an address or a link")
	}
}

func (e *examination) checkCommands(ctx context.Context) {
	switch missing, err := e.app.MissingCommands(ctx, e.Guild, e.definitions); {
	case !e.answered(err) || len(missing) == 0:
	case e.storeMissing && !e.app.HasCommands():
		e.note("advice", "the bot registers them when it first starts")
	default:
		e.problem("not registered: %s; start the bot, which registers them, and then reload Discord", strings.Join(missing, ", "))
	}
	if e.Guild != 0 {
		e.note("advice", "they show only in server %d; unset DISCORD_GUILD_ID to offer them everywhere", e.Guild)
	}
}

func (e *examination) checkEmojis(ctx context.Context) {
	switch missing, _, err := e.app.MissingEmojis(ctx); {
	case !e.answered(err) || len(missing) == 0:
	case !e.app.HasCommands(): // The bot has not yet run with this application.
		e.note("advice", "the bot uploads them when it first starts")
	default:
		e.problem("%d are not uploaded, so some clocks or keys are shown as text; leave the bot running to upload them, and its log says why if it cannot", len(missing))
	}
}

// checkProcess asks the running bot whether it is ready. A stopped bot is not a problem, because it may run on another machine.
func (e *examination) checkProcess(ctx context.Context) {
	if err := metrics.AskHealth(ctx, e.Settings); errors.Is(err, metrics.ErrNotRunning) {
		e.note("advice", `%v; unless one runs elsewhere, players see "The application did not respond" until you start it`, err)
	} else if err != nil {
		e.problem(`%v; players see errors or "The application did not respond", and its log says why`, err)
	}
}

func (e *examination) checkReplies(ctx context.Context) {
	switch refusal, err := metrics.AskRefusal(ctx, e.Settings); {
	case err != nil:
		e.note("skipped", "it needs a bot of this version that is running on this machine")
	case refusal != "":
		e.problem("%s; upgrade the bot, or report this as a bug", refusal)
	}
}

// NoToken tells an operator who has set no token what to do.
const NoToken = "DISCORD_TOKEN is not set. Run `bot setup`, which asks for the token and saves it.\n" +
	whereToGetToken + "\nTo play right now without one, run: bot try"

// LeftoverEndpoint explains why the bot does not start on the gateway while Discord has an endpoint URL.
const LeftoverEndpoint = `this application's interactions go to an HTTP endpoint, so over the gateway the bot would be online but deaf.
Either clear Interactions Endpoint URL under General Information in the developer portal, or set CLOCKS_INTERACTIONS_ADDR to serve that endpoint`

const userInstallsOn = "people can add the commands to their own account and play anywhere; for a private bot, untick User Install under Installation"

// inviteObstacles names the settings that make the invite link fail, each with its fix.
func inviteObstacles(portal discord.Portal) (obstacles []string) {
	if portal.NeedsCodeGrant {
		obstacles = append(obstacles, "Requires OAuth2 Code Grant is on, so the invite link cannot add the bot; turn it off under Bot")
	}
	if portal.RefusesServers() {
		obstacles = append(obstacles, "Guild Install is off, so no server can add the bot; tick it under Installation")
	}
	return obstacles
}

func (e *examination) checkInstallLink(context.Context) {
	const fix = "run `bot setup`, or under Installation, Default Install Settings, Guild Install, add the bot scope with " + discord.InvitePermissionNames
	for _, obstacle := range inviteObstacles(e.app.Portal) {
		e.problem("%s", obstacle)
	}
	switch link := e.app.ServerLink(); {
	case link == nil:
	case !slices.Contains(link.Scopes, "bot"):
		e.problem("it adds the commands but not the bot, so the daily post cannot work; %s", fix)
	case link.Permissions.Lacks(interaction.PostingPermissions) != 0:
		e.problem("it asks for less than the daily post needs; %s", fix)
	case link.Permissions.Lacks(interaction.InvitePermissions) != 0:
		e.note("advice", "it asks for less than the invite link does; %s", fix)
	}
}

func (e *examination) checkUserInstalls(context.Context) {
	switch {
	case !e.app.AllowsUserInstalls():
		e.note("ok", "they are off; to let people add the bot to their own account, tick User Install under Installation, and restart the bot")
	case e.app.Public:
		e.note("ok", "they are on, so %s", userInstallsOn)
	default:
		e.note("advice", "Public Bot is off, but user installs are on; for a private bot, untick User Install under Installation")
	}
}
