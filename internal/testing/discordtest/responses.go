package discordtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"
)

const (
	deadline      = 3 * time.Second
	tokenLifetime = 15 * time.Minute

	editsPerWindow = 5
	editWindow     = 5 * time.Second
)

// Types of interaction.
const (
	typeCommand      = 2
	typeComponent    = 3
	typeAutocomplete = 4
)

// Types of first response.
const (
	respondMessage      = 4
	respondDeferMessage = 5
	respondDeferUpdate  = 6
	respondUpdate       = 7
	respondChoices      = 8
)

var allowedResponses = map[int][]int{
	typeCommand:      {respondMessage, respondDeferMessage},
	typeComponent:    {respondMessage, respondDeferMessage, respondDeferUpdate, respondUpdate},
	typeAutocomplete: {respondChoices},
}

func (s *Server) postCallback(r request) answer {
	i := s.interactions[r.PathValue("interaction_token")]
	if i == nil || i.ID != r.PathValue("interaction_id") {
		return s.invalid(errors.New("a callback for no interaction"))
	}
	return s.respond(i, r.body, r.files)
}

// respond takes a first response, from the callback route or inline.
func (s *Server) respond(i *Interaction, body []byte, files map[string][]byte) answer {
	if i.responses++; i.acknowledged {
		if i.responses > i.deliveries && !i.forgiven {
			s.violate("%s was acknowledged twice", i.name)
		}
		return failure(http.StatusBadRequest, 40060, "Interaction has already been acknowledged.")
	}
	if took := s.now().Sub(i.issuedAt); s.inBubble && took > deadline {
		s.violate("%s was answered after %v", i.name, took)
		return failure(http.StatusNotFound, 10062, "Unknown interaction")
	}
	var response struct {
		Type int
		Data struct {
			draft
			Choices []command
		}
	}
	err := json.Unmarshal(body, &response)
	if err == nil && !slices.Contains(allowedResponses[i.kind], response.Type) {
		err = fmt.Errorf("response type %d does not fit %s", response.Type, i.name)
	}
	if err != nil {
		return s.invalid(err)
	}
	if i.isChoice && response.Type != respondUpdate {
		s.violate("%s stays selected, because its first response is not an update", i.name)
	}
	d := response.Data.draft
	d.files = files
	switch response.Type {
	case respondMessage:
		i.original, err = s.create(i, d)
	case respondDeferMessage:
		i.original = s.add(Message{Channel: i.channel, Private: d.Flags&ephemeral != 0})
		i.created, i.loading, i.deferred = append(i.created, i.original), true, true
	case respondDeferUpdate:
		i.original, i.deferred = i.pressed, true
	case respondUpdate:
		i.original = i.pressed
		err = s.edit(i, i.original, d)
	case respondChoices:
		var p problems
		p.choices(response.Data.Choices)
		i.choices, err = response.Data.Choices, errors.Join(p...)
	}
	if err != nil {
		i.responses-- // A refused response may be made again.
		return s.invalid(err)
	}
	i.acknowledged = true
	return answer{status: http.StatusNoContent}
}

func (s *Server) create(i *Interaction, d draft) (*Message, error) {
	m := d.over(Message{Channel: i.channel, Private: d.Flags&ephemeral != 0})
	if err := s.check(d, m); err != nil {
		return nil, err
	}
	i.created = append(i.created, s.add(m))
	return i.created[len(i.created)-1], nil
}

func (s *Server) edit(i *Interaction, m *Message, d draft) error {
	if d.Flags&ephemeral != 0 && !m.Private {
		return errors.New("an edit cannot make a message private")
	}
	edited := d.over(*m)
	if err := s.check(d, edited); err != nil {
		return err
	}
	*m = edited
	s.drawings.note(edited)
	if m == i.original {
		i.loading = false
	}
	if m == i.pressed && d.Content != nil { // A blank update only resets a select.
		i.update = &edited
	}
	return nil
}

// webhook finds the interaction of a token that can be used now.
func (s *Server) webhook(r request) (*Interaction, answer) {
	i := s.interactions[r.PathValue("webhook_token")]
	switch {
	case i == nil || !i.acknowledged || r.PathValue("webhook_id") != ApplicationID:
		return nil, failure(http.StatusNotFound, 10015, "Unknown Webhook")
	case s.now().Sub(i.issuedAt) > tokenLifetime:
		return nil, failure(http.StatusUnauthorized, 50027, "Invalid Webhook Token")
	}
	return i, answer{}
}

func (s *Server) postFollowUp(r request) answer {
	i, refusal := s.webhook(r)
	if i == nil {
		s.violate("a follow-up came before the first response, or after 15 minutes")
		return refusal
	}
	if i.followUps++; i.userInstall && i.followUps > maxFollowUps {
		s.violate("%s has more than %d follow-ups", i.name, maxFollowUps)
		return failure(http.StatusBadRequest, 40094, "This interaction has hit the maximum number of follow up messages")
	}
	d, err := r.draft()
	m := i.original
	switch {
	case err != nil:
	case i.loading: // It replaces the placeholder, and takes on its privacy.
		err = s.edit(i, m, d)
	default:
		m, err = s.create(i, d)
	}
	if err != nil {
		return s.invalid(err)
	}
	return answer{http.StatusOK, object{"id": m.ID}}
}

func (s *Server) patchMessage(r request) answer {
	i, refusal := s.webhook(r)
	if i == nil {
		return refusal
	}
	m := i.original
	if id := r.PathValue("message_id"); id != "" {
		if m = s.messages[id]; !slices.Contains(i.created, m) {
			m = nil
		}
	}
	if m == nil || m.deleted {
		return failure(http.StatusNotFound, 10008, "Unknown Message")
	}
	// The edit that completes a deferral is not counted, just as the quick answer that it stands for is not.
	counted := !i.awaitsAnswerIn(m)
	if n := len(m.EditedAt) - editsPerWindow; counted && n >= 0 && s.now().Sub(m.EditedAt[n]) < editWindow {
		s.violate("a message was edited more than %d times in %v", editsPerWindow, editWindow)
		return answer{http.StatusTooManyRequests, object{"retry_after": 1}}
	}
	d, err := r.draft()
	if err == nil {
		err = s.edit(i, m, d)
	}
	if err != nil {
		return s.invalid(err)
	}
	if counted {
		m.EditedAt = append(slices.Clip(m.EditedAt), s.now())
	}
	return answer{http.StatusOK, object{"id": m.ID}}
}

// awaitsAnswerIn reports whether the interaction was deferred, and its answer has yet to appear in this message.
func (i *Interaction) awaitsAnswerIn(m *Message) bool {
	return i.deferred && m == i.original && (i.loading || m == i.pressed && i.update == nil)
}
