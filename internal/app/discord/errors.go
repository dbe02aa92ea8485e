package discord

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// An apiError is a refusal by Discord.
type apiError struct {
	status     int
	code       int // Discord's own, or zero
	message    string
	retryAfter time.Duration
}

func (e *apiError) Error() string {
	return fmt.Sprintf("HTTP %d, code %d: %s", e.status, e.code, e.message)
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
	codeMissingAccess       = 50001
	codeMissingPermissions  = 50013
	codeInvalidBody         = 50035
	codeThreadArchived      = 50083
	codeHasThread           = 160004
	codeThreadLocked        = 160005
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

// mayConcernFile reports whether a message might be accepted without its file. Discord has
// many codes for that: a permission, the file's size, a content filter, a limit on a server's uploads.
func mayConcernFile(err error) bool {
	status := refusal(err).status
	return isInvalid(err) || status == http.StatusRequestEntityTooLarge || status == http.StatusForbidden && !wasTurnedAway(err)
}

// meansAbsent reports whether a request about a server was refused because the bot is not in it.
func meansAbsent(err error) bool {
	status := refusal(err).status
	return (status == http.StatusForbidden || status == http.StatusNotFound) && !wasTurnedAway(err)
}

// RetryAfter returns how long Discord asked to be left alone in err, or zero.
func RetryAfter(err error) time.Duration { return refusal(err).retryAfter }

// withoutURL rewrites the library's errors without their URL, which may hold an interaction's secret token.
func withoutURL(err error) error {
	if rest, ok := errors.AsType[*discordgo.RESTError](err); ok {
		answer := &apiError{status: rest.Response.StatusCode, message: http.StatusText(rest.Response.StatusCode)}
		if rest.Message != nil {
			answer.code, answer.message = rest.Message.Code, rest.Message.Message+faultyFields(rest.ResponseBody)
		}
		return answer
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	if err != nil && strings.HasPrefix(err.Error(), "Exceeded Max retries") { // It quotes the body, which may quote the URL.
		return &apiError{status: http.StatusBadGateway, message: http.StatusText(http.StatusBadGateway)}
	}
	return err
}
