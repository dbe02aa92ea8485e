package discord

import "fmt"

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
