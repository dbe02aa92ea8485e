package discordtest

import (
	"bytes"
	"cmp"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"image/png"
	"maps"
	"net/http"
	"strings"
)

// A Profile is what the owner of the application sets in the developer portal.
type Profile struct {
	Icon, Avatar   string // An upload is kept as its data URI.
	Description    string
	Private        bool
	NeedsCodeGrant bool
	CustomLink     string
	Link           *InstallLink
	Installs       map[string]Install // "0" is for servers, and "1" for users
}

// An Install is one kind of install that is turned on.
type Install struct {
	Link *InstallLink `json:"oauth2_install_params,omitempty"`
}

// An InstallLink is what Discord's own install link asks for.
type InstallLink struct {
	Scopes      []string `json:"scopes"`
	Permissions string   `json:"permissions"`
}

// NewProfile returns the profile of a new application: both kinds of install are on, and add only the commands.
func NewProfile() Profile {
	link := &InstallLink{Scopes: []string{"applications.commands"}, Permissions: "0"}
	return Profile{Link: link, Installs: map[string]Install{"0": {link}, "1": {link}}}
}

// SetProfile replaces the application's profile.
func (s *Server) SetProfile(p Profile) {
	defer s.lock()()
	s.profile = p
}

// Profile returns the application's profile, and how many requests have edited it.
func (s *Server) Profile() (p Profile, edits int) {
	defer s.lock()()
	return s.profile, s.profileEdits
}

const botUsername = "Clocks"

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func (s *Server) getApplication(request) answer {
	p := s.profile
	app := object{
		"id": ApplicationID, "name": "Clocks", "verify_key": hex.EncodeToString(s.Key[ed25519.SeedSize:]),
		"interactions_endpoint_url": orNull(s.endpointURL), "icon": orNull(p.Icon), "description": p.Description,
		"bot": object{"username": botUsername, "avatar": orNull(p.Avatar)}, "bot_public": !p.Private, "bot_require_code_grant": p.NeedsCodeGrant,
		"custom_install_url": orNull(p.CustomLink), "install_params": p.Link, "integration_types_config": maps.Clone(p.Installs),
	}
	return answer{http.StatusOK, app}
}

// patchApplication replaces all kinds of install at once, so one that is left out is turned off.
func (s *Server) patchApplication(r request) answer {
	var edit struct {
		Icon, Description string
		Link              *InstallLink       `json:"install_params"`
		Installs          map[string]Install `json:"integration_types_config"`
	}
	if err := json.Unmarshal(r.body, &edit); err != nil {
		return s.invalid(err)
	}
	var p problems
	p.length("description", edit.Description, 0, 400)
	p.require(edit.Icon == "" || isSquarePNG(edit.Icon), "the icon is not a square PNG in a data URI")
	p.require(edit.Link == nil || !s.profile.Private && s.profile.CustomLink == "", "a private application, or one with a link of its own, was given Discord's link")
	if len(p) > 0 {
		return s.invalid(errors.Join(p...))
	}
	s.profileEdits++
	s.profile.Icon, s.profile.Description = cmp.Or(edit.Icon, s.profile.Icon), cmp.Or(edit.Description, s.profile.Description)
	s.profile.Link = cmp.Or(edit.Link, s.profile.Link)
	if edit.Installs != nil {
		s.profile.Installs = edit.Installs
	}
	return s.getApplication(r)
}

func (s *Server) patchBotUser(r request) answer {
	var edit struct{ Username, Avatar string }
	if err := json.Unmarshal(r.body, &edit); err != nil || edit.Username != botUsername || !isSquarePNG(edit.Avatar) {
		return s.invalid(errors.New("an edit of the bot's user must keep its name, and give a square PNG in a data URI"))
	}
	s.profileEdits++
	s.profile.Avatar = edit.Avatar
	return answer{http.StatusOK, object{"id": ApplicationID}}
}

func isSquarePNG(uri string) bool {
	encoded, isURI := strings.CutPrefix(uri, "data:image/png;base64,")
	data, badURI := base64.StdEncoding.DecodeString(encoded)
	picture, badImage := png.Decode(bytes.NewReader(data))
	return isURI && badURI == nil && badImage == nil && picture.Bounds().Dx() == picture.Bounds().Dy()
}
