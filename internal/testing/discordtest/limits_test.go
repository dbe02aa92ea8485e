package discordtest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheFakeRefusesWhatDiscordWould(t *testing.T) {
	const quiet = `"allowed_mentions":{"parse":[]}`
	button := `{"type":2,"style":1,"label":"x","custom_id":"a"}`
	row := `{"type":1,"components":[` + button + `]}`
	long := `{"description":"` + strings.Repeat("x", 3001) + `"}`
	for body, want := range map[string]string{
		`"content":"hi"`: "could ping",
		`"content":"hi","allowed_mentions":{"parse":null}`: "could ping",
		quiet: "empty",
		quiet + `,"attachments":[{"id":"0","filename":"a.png"}]`:                                                                      "has no bytes",
		quiet + `,"embeds":[{"image":{"url":"attachment://a.png"}}]`:                                                                  "not attached",
		quiet + `,"content":"<:A_3:1>"`:                                                                                               "no emoji A_3",
		quiet + `,"content":"x","components":[{"type":1,"components":[{"type":3,"custom_id":"a"}]}]`:                                  "0 options",
		quiet + `,"content":"x","components":[` + strings.Replace(row, `"label"`, `"emoji":{"id":"1","name":"key"},"label"`, 1) + `]`: "no emoji key",
		quiet + `,"content":"` + strings.Repeat("🕛", 1001) + `"`:                                                                      "2002 characters",
		quiet + `,"embeds":[` + long + `,` + long + `]`:                                                                               "6002 characters",
		quiet + `,"content":"x","components":[` + row + `,` + row + `]`:                                                               "repeated",
		quiet + `,"content":"x","components":[` + strings.Repeat(row+",", 5) + row + `]`:                                              "6 rows",
		quiet + `,"content":"x","components":[` + strings.Replace(row, `"label"`, `"emoji":{"name":"⬆"},"label"`, 1) + `]`:            "no real emoji",
	} {
		var d draft
		if err := json.Unmarshal([]byte("{"+body+"}"), &d); err != nil {
			t.Fatal(err)
		}
		if err := new(Server).check(d, d.over(Message{})); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheFakeWantsOneTimelyAcknowledgement(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := NewInBubble(t)
		send := func() *Interaction { return s.newInteraction(User{ID: 1}, typeCommand, "x", nil, nil).Send() }
		late := send()
		time.Sleep(4 * time.Second)
		twice := send()
		for _, i := range []*Interaction{twice, twice, late} {
			s.respond(i, []byte(`{"type":5}`), nil)
		}
		got := strings.Join(s.TakeViolations(), "\n")
		for _, want := range []string{"acknowledged twice", "answered after 4s", "never answered"} {
			if !strings.Contains(got, want) {
				t.Errorf("the violations lack %q:\n%s", want, got)
			}
		}
	})
}

func TestTheFakeAllowsFiftyRequestsInASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, transport := NewInBubble(t)
		expectRefused := func(requests, want int) {
			t.Helper()
			for range requests {
				req := httptest.NewRequest(http.MethodGet, "/api/v10/gateway/bot", nil)
				req.Header.Set("Authorization", "Bot "+Token)
				resp, err := transport.RoundTrip(req)
				if err != nil {
					t.Fatal(err)
				}
				_ = resp.Body.Close()
			}
			if got := s.TakeViolations(); len(got) != want {
				t.Errorf("got %q, want %d violations", got, want)
			}
		}
		expectRefused(51, 1)
		time.Sleep(time.Second)
		expectRefused(50, 0)
		s.ForgetRequests()
		expectRefused(51, 1)
	})
}

func TestTheOpenAPIFileIsEnforced(t *testing.T) {
	if os.Getenv("DISCORD_OPENAPI") == "" {
		t.Skip("DISCORD_OPENAPI is not set")
	}
	if err := checkOpenAPI(http.MethodPost, callbackRoute, []byte(`{"type":4,"data":{"content":"hi"}}`)); err != nil {
		t.Error(err)
	}
	if checkOpenAPI(http.MethodPost, callbackRoute, []byte(`{"type":4,"data":{"embeds":[{"color":-1}]}}`)) == nil {
		t.Error("a negative colour passed")
	}
}
