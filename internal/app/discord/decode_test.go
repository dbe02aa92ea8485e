package discord

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

const scheduleInServer = `{
	"id": "10", "type": 2, "token": "t", "guild_id": "20", "channel_id": "30", "locale": "zh-TW", "guild_locale": "de",
	"app_permissions": "3072", "entitlements": [],
	"member": {"nick": "Ally", "permissions": "32", "user": {"id": "40", "username": "alice", "global_name": "Alice"}},
	"data": {"name": "a", "type": 1, "options": [{"name": "b", "type": 1, "options": [
		{"name": "here", "type": 7, "value": "30"}, {"name": "there", "type": 7, "value": "31"},
		{"name": "who", "type": 6, "value": "41"}, {"name": "flag", "type": 5, "value": true}]}],
		"resolved": {"channels": {"30": {}, "31": {}}, "users": {"41": {"id": "41", "username": "bob", "global_name": null}}}}}`

func TestDecodeReadsNamesOptionsAndWhatTheBotLacks(t *testing.T) {
	got, err := decode([]byte(scheduleInServer))
	want := interaction.Request{
		ID: 10, Token: "t", User: game.Person{ID: 40, Name: "Ally"}, Permissions: interaction.ManageServer,
		BotPermissions: interaction.ViewChannel | interaction.SendMessages,
		Guild:          20, Channel: 30, Locale: "zh-TW", GuildLocale: "de", Command: "a b",
		Options: map[string]interaction.Value{
			"here":  {Text: "30", Channel: 30, BotLacks: interaction.EmbedLinks},
			"there": {Text: "31", Channel: 31},
			"who":   {Text: "41", User: game.Person{ID: 41, Name: "bob"}},
			"flag":  {Text: "true"},
		},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestDecodeTakesNullsAndBrokenText(t *testing.T) {
	got, err := decode([]byte(`{"id":"1","type":2,"token":"t","guild_id":null,"member":null,"app_permissions":null,"message":null,
		"user":{"id":"2","username":"a\ud83d"},"data":{"name":"a","options":[{"name":"b","type":3,"value":"\udd5b!"}]}}`))
	if err != nil || got.User.Name != "a\ufffd" || got.Text("b") != "\ufffd!" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAnInvisibleNameFallsThrough(t *testing.T) {
	for _, blank := range []string{"", " \u3000\x00", "\u200b\u2060\u00ad", "\u3164\u115f\uffa0", "\u2800", "\u0301\ufe0f"} {
		for want, got := range map[string]game.Person{
			blank + "A": wireUser{Username: "alice"}.person(blank + "A"),
			"Alice":     wireUser{Username: "alice", GlobalName: "Alice"}.person(blank),
			"alice":     wireUser{Username: "alice", GlobalName: blank}.person(blank),
		} {
			if got.Name != strings.ReplaceAll(want, "\x00", "") {
				t.Errorf("with %+q: got %+q, want %+q", blank, got.Name, want)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(scheduleInServer))
	f.Add([]byte(`{"id":"1","type":3,"token":"t","user":{"id":"2"},"message":{"flags":64},"data":{"custom_id":"daily"}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if req, err := decode(data); err == nil && (req.ID == 0 || req.User.ID == 0) {
			t.Errorf("accepted %+v", req)
		}
	})
}
