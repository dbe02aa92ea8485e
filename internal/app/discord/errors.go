package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"clocksbot/internal/interaction"
	"clocksbot/internal/news"

	"github.com/cenkalti/backoff/v5"
)

// An apiError is a refusal by Discord.
type apiError struct {
	status     int
	code       int // Discord's own, or zero
	message    string
	retryAfter time.Duration
	global     bool // the whole bot must wait
}

func (e *apiError) Error() string {
	return fmt.Sprintf("HTTP %d, code %d: %s", e.status, e.code, e.message)
}

// Unwrap tells the retry loop how long Discord asked it to wait.
func (e *apiError) Unwrap() error {
	if e.retryAfter == 0 {
		return nil
	}
	return &backoff.RetryAfterError{Duration: max(e.retryAfter, retryPause)}
}

// readRefusal quotes nothing but Discord's own message, because another body may hold the URL and so a token.
func readRefusal(resp *http.Response) *apiError {
	var said struct {
		Code       int             `json:"code"`
		Message    string          `json:"message"`
		Errors     json.RawMessage `json:"errors"`
		RetryAfter float64         `json:"retry_after"`
		Global     bool            `json:"global"`
	}
	body, _ := io.ReadAll(io.LimitReader(resp.Body, maxBody)) // The status says enough without it.
	_ = json.Unmarshal(body, &said)                           // Cloudflare's answer is not JSON.
	refused := &apiError{status: resp.StatusCode, code: said.Code, message: cmp.Or(said.Message, http.StatusText(resp.StatusCode))}
	if said.Errors != nil { // It names each field that is wrong, and why.
		refused.message += " " + string(jsonPayload(said.Errors).data)
	}
	if resp.StatusCode != http.StatusTooManyRequests && said.Code != codeBlocked {
		return refused
	}
	header, _ := strconv.ParseFloat(resp.Header.Get("Retry-After"), 64)
	refused.retryAfter = time.Duration(cmp.Or(said.RetryAfter, header) * float64(time.Second))
	refused.global = said.RetryAfter == 0 || said.Global || resp.Header.Get("X-RateLimit-Global") != ""
	refused.message = "rate limited"
	if said.RetryAfter == 0 {
		refused.message = "blocked by Cloudflare"
	}
	return refused
}

// Discord's error codes.
const (
	codeUnknownChannel      = 10003
	codeUnknownGuild        = 10004
	codeUnknownMember       = 10007
	codeUnknownMessage      = 10008
	codeUnknownRole         = 10011
	codeUnknownWebhook      = 10015
	codeAlreadyAcknowledged = 40060
	codeBlocked             = 40333 // by Cloudflare
	codeDMsClosed           = 50007
	codeNoSharedServer      = 50278
	codeTwoFactor           = 60003
	codeMissingAccess       = 50001
	codeMissingPermissions  = 50013
	codeInvalidBody         = 50035
	codeThreadArchived      = 50083
	codeHasThread           = 160004
	codeThreadLocked        = 160005
	codeAutoMod             = 200000
	codeHarmfulLink         = 240000
	codeUploadsLimited      = 400001
)

// refusal returns Discord's answer within err, or a zero one if it gave none.
func refusal(err error) apiError {
	if answer, ok := errors.AsType[*apiError](err); ok {
		return *answer
	}
	return apiError{}
}

func isRateLimit(err error) bool { return refusal(err).status == http.StatusTooManyRequests }

// isTransient reports whether trying again may help. The request may have taken effect.
func isTransient(err error) bool {
	status := refusal(err).status
	return err != nil && (status == 0 || status >= http.StatusInternalServerError || isRateLimit(err) || refusal(err).code == codeBlocked)
}

// wasTurnedAway reports whether a request failed before Discord could act on it,
// for a reason that is not the request's own.
func wasTurnedAway(err error) bool {
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return failure.Op == "dial" || failure.Op == "proxyconnect"
	}
	answer := refusal(err)
	switch answer.status {
	case http.StatusTooManyRequests, http.StatusServiceUnavailable, http.StatusUnauthorized:
		return true
	case http.StatusForbidden:
		return answer.code == 0 || answer.code == codeBlocked
	}
	return false
}

// isInvalid reports whether Discord refused a request because of what it held.
func isInvalid(err error) bool {
	answer := refusal(err)
	return answer.status == http.StatusBadRequest && answer.code != codeAlreadyAcknowledged
}

var obstacles = map[int]interaction.Obstacle{
	codeAutoMod:        interaction.Moderation,
	codeHarmfulLink:    interaction.Moderation,
	codeUploadsLimited: interaction.UploadLimit,
}

// IsServersRule reports whether a message was refused because of a rule of its server, and through no fault of the bot.
func IsServersRule(err error) bool { return obstacles[refusal(err).code] != interaction.BotsFault }

// mayTakeAnother reports whether Discord refused a message, and might accept a plainer one. It has
// many codes for that: a permission, a file's size, a content filter, a limit on a server's uploads.
func mayTakeAnother(err error) bool {
	status := refusal(err).status
	return isInvalid(err) || status == http.StatusRequestEntityTooLarge || status == http.StatusForbidden && !wasTurnedAway(err)
}

// meansAbsent reports whether a request about a server was refused because the bot is not in it.
func meansAbsent(err error) bool {
	status := refusal(err).status
	return (status == http.StatusForbidden || status == http.StatusNotFound) && !wasTurnedAway(err)
}

var causes = map[int]news.Cause{
	codeUnknownChannel:     news.Gone,
	codeUnknownGuild:       news.Gone,
	codeUnknownMessage:     news.Gone,
	codeUnknownRole:        news.Gone,
	codeUnknownMember:      news.Left,
	codeMissingAccess:      news.Denied,
	codeMissingPermissions: news.Denied,
	codeThreadArchived:     news.Locked,
	codeThreadLocked:       news.Locked,
	codeTwoFactor:          news.TwoFactor,
	codeDMsClosed:          news.DMsClosed,
	codeNoSharedServer:     news.NoSharedServer,
}

// asFailure says what an error means for timed work. It returns nil for nil.
func asFailure(err error) error {
	answer := refusal(err)
	failure := &news.Failure{Wait: answer.retryAfter, Unsent: true, Err: err}
	switch {
	case err == nil:
		return nil
	case answer.status == http.StatusUnauthorized:
		failure.Cause = news.BadToken
	case isTransient(err) || wasTurnedAway(err):
		failure.Cause = news.Passing
		failure.Unsent = wasTurnedAway(err) && answer.status != http.StatusServiceUnavailable // A 503 can follow a request that took effect.
	default:
		failure.Cause = cmp.Or(causes[answer.code], news.Refused)
	}
	return failure
}
