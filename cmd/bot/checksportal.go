package main

import (
	"context"

	"clocksbot/internal/app/discord"
	"clocksbot/internal/interaction"
)

// invitePermissionNames lists what the invite link asks for, as Discord names it.
const invitePermissionNames = "View Channel, Send Messages, Send Messages in Threads, Embed Links and Attach Files"

const userInstallsOn = "people can add the commands to their own account and play anywhere; for a private bot, untick User Install under Installation"

// inviteObstacles names the settings that make the invite link fail, each with its fix.
func inviteObstacles(portal discord.Portal) (obstacles []string) {
	if portal.NeedsCodeGrant {
		obstacles = append(obstacles, "Requires OAuth2 Code Grant is on, so the invite link cannot add the bot; turn it off under Bot")
	}
	if portal.NoServerInstalls {
		obstacles = append(obstacles, "Guild Install is off, so no server can add the bot; tick it under Installation")
	}
	return obstacles
}

func (e *examination) checkInstallLink(context.Context) {
	const fix = "run `bot setup`, or under Installation, Default Install Settings, Guild Install, add the bot scope with " + invitePermissionNames
	for _, obstacle := range inviteObstacles(e.portal) {
		e.problem("%s", obstacle)
	}
	switch {
	case e.portal.LinkLacksBot:
		e.problem("it adds the commands but not the bot, so the daily post cannot work; %s", fix)
	case e.portal.LinkLacks&interaction.PostingPermissions != 0:
		e.problem("it asks for less than the daily post needs; %s", fix)
	case e.portal.LinkLacks != 0:
		e.note("advice", "it asks for less than the invite link does; %s", fix)
	}
}

func (e *examination) checkUserInstalls(context.Context) {
	switch {
	case !e.portal.UserInstalls:
		e.note("ok", "they are off; to let people add the bot to their own account, tick User Install under Installation, and restart the bot")
	case e.portal.Public:
		e.note("ok", "they are on, so %s", userInstallsOn)
	default:
		e.note("advice", "Public Bot is off, but user installs are on; for a private bot, untick User Install under Installation")
	}
}
