package discord

import "fmt"

const (
	installedByUsers = 1
	contextGroupDM   = 2 // any DM but the one with the bot
)

// UserInstallURL returns the link that adds the commands to a person's account, or "" if the portal does not allow that.
func (a *Application) UserInstallURL() string {
	if !a.allowsUserInstalls() {
		return ""
	}
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%d&integration_type=%d&scope=applications.commands", a.ID, installedByUsers)
}

func (a *Application) allowsUserInstalls() bool {
	_, allowed := a.Installations["1"]
	return allowed
}

// offerToUsers makes the global commands available wherever a user who has added
// the application is, except the commands for admins.
func offerToUsers(commands []wireCommand) {
	for i := range commands {
		if c := &commands[i]; c.DefaultMemberPermissions == nil {
			c.IntegrationTypes, c.Contexts = []int{installedInServers, installedByUsers}, []int{contextServer, contextDM, contextGroupDM}
		}
	}
}
