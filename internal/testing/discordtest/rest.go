package discordtest

import (
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// object is any JSON object that the fake sends.
type object = map[string]any

// A request is a REST call with its body read.
type request struct {
	*http.Request
	body  []byte
	files map[string][]byte
}

// An answer is a status and a body.
type answer struct {
	status int
	body   any
}

func failure(status, code int, message string) answer {
	return answer{status, object{"code": code, "message": message}}
}

// invalid answers as Discord does to a bad body, and fails the test unless the test was the cause.
func (s *Server) invalid(err error) answer {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return failure(refusal.Status, refusal.Code, refusal.Reason)
	}
	if !errors.Is(err, errDeletedEmoji) {
		s.violate("%v", err)
	}
	return failure(http.StatusBadRequest, 50035, "Invalid Form Body")
}

const callbackRoute = "/interactions/{interaction_id}/{interaction_token}/callback"

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for route, handle := range map[string]func(request) answer{
		"GET /gateway":                                                       s.getGateway,
		"GET /gateway/bot":                                                   s.getGatewayBot,
		"GET /applications/@me":                                              s.getApplication,
		"GET /guilds/{guild_id}":                                             s.getGuild,
		"GET /guilds/{guild_id}/members/{user_id}":                           s.getMember,
		"GET /guilds/{guild_id}/roles":                                       s.getRoles,
		"PUT /guilds/{guild_id}/members/{user_id}/roles/{role_id}":           s.changeRole,
		"DELETE /guilds/{guild_id}/members/{user_id}/roles/{role_id}":        s.changeRole,
		"PATCH /channels/{channel_id}/messages/{message_id}":                 s.patchPost,
		"POST /channels/{channel_id}/messages/{message_id}/threads":          s.postThread,
		"POST /users/@me/channels":                                           s.openDM,
		"GET /users/@me/guilds":                                              s.getGuilds,
		"PUT /applications/{application_id}/commands":                        s.putCommands,
		"PUT /applications/{application_id}/guilds/{guild_id}/commands":      s.putCommands,
		"GET /applications/{application_id}/emojis":                          s.getEmojis,
		"POST /applications/{application_id}/emojis":                         s.postEmoji,
		"POST /channels/{channel_id}/messages":                               s.postMessage,
		"GET /channels/{channel_id}/messages":                                s.getMessages,
		"GET /channels/{channel_id}":                                         s.getChannel,
		"DELETE /channels/{channel_id}/messages/{message_id}":                s.deletePost,
		"PATCH /applications/@me":                                            s.patchApplication,
		"PATCH /users/@me":                                                   s.patchBotUser,
		"GET /applications/{application_id}/commands":                        s.getCommands,
		"GET /applications/{application_id}/guilds/{guild_id}/commands":      s.getCommands,
		"POST " + callbackRoute:                                              s.postCallback,
		"POST /webhooks/{webhook_id}/{webhook_token}":                        s.postFollowUp,
		"PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original":    s.patchMessage,
		"PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}": s.patchMessage,
	} {
		method, template, _ := strings.Cut(route, " ")
		version := "v10"
		if template == "/gateway" { // discordgo asks for this itself.
			version = "v9"
		}
		mux.HandleFunc(method+" /api/"+version+template, func(w http.ResponseWriter, r *http.Request) {
			a := s.serveREST(r, template, handle)
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(a.status)
			if a.body != nil {
				_ = json.NewEncoder(w).Encode(a.body) // The bot may have been killed.
			}
		})
	}
	mux.HandleFunc("GET /gateway/", s.serveGateway)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		defer s.lock()()
		s.violate("no route for %s %s", r.Method, r.URL.Path)
		http.NotFound(w, r)
	})
	return mux
}

func (s *Server) serveREST(r *http.Request, template string, handle func(request) answer) answer {
	req, err := readRequest(r)
	if err != nil {
		return failure(http.StatusBadRequest, 0, "the request was cut short")
	}
	err = checkOpenAPI(r.Method, template, req.body)
	defer s.lock()()
	if err != nil {
		return s.invalid(err)
	}
	if strings.Contains(template, "_token}") {
		return handle(req)
	}
	if r.Header.Get("Authorization") != "Bot "+Token {
		return failure(http.StatusUnauthorized, 0, "401: Unauthorized")
	}
	now := s.now()
	s.recent = append(slices.DeleteFunc(s.recent, func(t time.Time) bool { return now.Sub(t) >= time.Second }), now)
	if len(s.recent) > 50 {
		s.violate("more than 50 requests in a second")
		return answer{http.StatusTooManyRequests, object{"retry_after": 1, "global": true}}
	}
	return handle(req)
}

func readRequest(r *http.Request) (req request, err error) {
	req.Request = r
	form, notMultipart := r.MultipartReader()
	if notMultipart != nil {
		req.body, err = io.ReadAll(r.Body)
		return req, err
	}
	req.files = map[string][]byte{}
	for {
		part, err := form.NextPart()
		if errors.Is(err, io.EOF) {
			return req, nil
		}
		if err != nil {
			return req, err
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return req, err
		}
		if part.FormName() == "payload_json" {
			req.body = data
		} else {
			req.files[part.FileName()] = data
		}
	}
}

func (r request) draft() (draft, error) {
	d := draft{files: r.files}
	err := json.Unmarshal(r.body, &d)
	return d, err
}

func (s *Server) getGateway(request) answer {
	return answer{http.StatusOK, object{"url": s.gateway.url}}
}

func (s *Server) getGatewayBot(request) answer {
	limit := object{"total": dailyIdentifies, "remaining": dailyIdentifies - s.gateway.identifies, "reset_after": time.Hour.Milliseconds(), "max_concurrency": 1}
	return answer{http.StatusOK, object{"shards": 1, "session_start_limit": limit}}
}

func (s *Server) getGuilds(r request) answer {
	after, _ := strconv.ParseInt(r.URL.Query().Get("after"), 10, 64)
	page := []object{}
	for _, id := range s.guilds {
		if id > after && len(page) < 150 { // Discord's pages may be short, too.
			page = append(page, object{"id": strconv.FormatInt(id, 10)})
		}
	}
	return answer{http.StatusOK, page}
}

// RemoveBot leaves a server with the commands but no bot member.
func (s *Server) RemoveBot(guild int64) {
	defer s.lock()()
	s.botless = append(s.botless, guild)
}

func (s *Server) getGuild(r request) answer {
	guild, _ := strconv.ParseInt(r.PathValue("guild_id"), 10, 64)
	if guild <= 0 {
		s.violate("%d is no server's id", guild)
	}
	if slices.Contains(s.botless, guild) {
		return failure(http.StatusNotFound, 10004, "Unknown Guild")
	}
	return answer{http.StatusOK, object{"id": id(guild), "owner_id": id(s.roles.owner)}}
}

func (s *Server) putCommands(r request) answer {
	var commands []command
	err := json.Unmarshal(r.body, &commands)
	if err == nil {
		err = checkCommands(commands)
	}
	if err != nil {
		return s.invalid(err)
	}
	s.commands[r.PathValue("guild_id")] = commands
	return s.getCommands(r)
}

func (s *Server) getCommands(r request) answer {
	registered := []object{}
	for _, c := range s.commands[r.PathValue("guild_id")] {
		registered = append(registered, object{"id": CommandID(c.Name), "name": c.Name})
	}
	return answer{http.StatusOK, registered}
}

// CommandID returns the id that a top-level command gets when it is registered.
func CommandID(name string) string { return id(5e17 + int64(crc32.ChecksumIEEE([]byte(name)))) }

// CommandsIn returns the names of the top-level commands that a server's members see.
func (s *Server) CommandsIn(guild int64) (names []string) {
	defer s.lock()()
	for _, c := range s.commandsIn(guild) {
		names = append(names, c.Name)
	}
	return names
}

func (s *Server) commandsIn(guild int64) []command {
	return slices.Concat(s.commands[""], s.commands[strconv.FormatInt(guild, 10)])
}

// A nonce is remembered for a few minutes only.
type nonce struct {
	messageID string
	at        time.Time
}

// PostRequests returns how often a post to a channel was tried, repeats of a nonce included.
func (s *Server) PostRequests() int {
	defer s.lock()()
	return s.postRequests
}

func (s *Server) refusalIn(channel int64) (refusal answer, refused bool) {
	code := s.refusals[channel]
	if code >= 50000 {
		return failure(http.StatusForbidden, code, "Missing Access"), true
	}
	return failure(http.StatusNotFound, code, "Unknown Channel"), code > 0
}

func (s *Server) postMessage(r request) answer {
	s.postRequests++
	channel, _ := strconv.ParseInt(r.PathValue("channel_id"), 10, 64)
	if refusal, refused := s.refusalIn(channel); refused {
		return refusal
	}
	d, err := r.draft()
	m := d.over(Message{Channel: channel})
	if roles := d.Mentions.Roles; len(roles) == 1 && slices.Contains(s.chosenRoles, ping{id(channel), roles[0]}) {
		if d.Mentions.Roles = nil; strings.Contains(m.Content, "<@&"+roles[0]+">") {
			m.Pinged, m.Mentions = roles[0], roles[0]
		}
	}
	if err == nil {
		err = s.check(d, m)
	}
	if err != nil {
		return s.invalid(err)
	}
	seen, known := s.nonces[d.Nonce]
	if !known || !d.EnforceNonce || s.now().Sub(seen.at) > 3*time.Minute {
		seen = nonce{s.add(m).ID, s.now()}
		s.nonces[d.Nonce] = seen
		s.history.posts = append(s.history.posts, seen.messageID)
	}
	return answer{http.StatusOK, object{"id": seen.messageID}}
}
