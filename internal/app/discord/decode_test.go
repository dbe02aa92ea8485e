package discord

import (
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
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
		ShowsPictures: true,
		Guild:         20, Channel: 30, Locale: "zh-TW", GuildLocale: "de", Command: "a b",
		Here: interaction.Value{Channel: 30, BotLacks: interaction.EmbedLinks, BotLacksThreads: true},
		Options: map[string]interaction.Value{
			"here":  {Text: "30", Channel: 30, BotLacks: interaction.EmbedLinks, BotLacksThreads: true},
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
			blank + "A": person(&discordgo.User{Username: "alice"}, &discordgo.Member{Nick: blank + "A"}),
			"Alice":     person(&discordgo.User{Username: "alice", GlobalName: "Alice"}, &discordgo.Member{Nick: blank}),
			"alice":     person(&discordgo.User{Username: "alice", GlobalName: blank}, &discordgo.Member{Nick: blank}),
		} {
			if got.Name != strings.ReplaceAll(want, "\x00", "") {
				t.Errorf("with %+q: got %+q, want %+q", blank, got.Name, want)
			}
		}
	}
}

const componentsV2 = `{"flags":32768,"components":[{"type":17,"components":[{"type":10,"content":"inside"}]}]}`

func TestTheMenuReadsWhatTheLibraryCannot(t *testing.T) {
	for target, want := range map[string]string{
		componentsV2: "inside",
		`{"message_snapshots":[{"message":{"content":"forwarded"}}]}`:   "forwarded",
		`{"message_snapshots":[{"message":` + componentsV2 + `}]}`:      "inside",
		`{"content":"reply","referenced_message":` + componentsV2 + `}`: "reply",
	} {
		got, err := decode([]byte(`{"id":"1","type":2,"token":"t","user":{"id":"2"},
			"data":{"type":3,"name":"Solve","target_id":"3","resolved":{"messages":{"3":` + target + `}}}}`))
		if err != nil || got.Kind != interaction.KindCommand || got.Command != "Solve" || strings.Join(got.Texts, "") != want {
			t.Errorf("%s: got %+v, %v", target, got, err)
		}
	}
}

func TestAPressIsReadOnAReplyToComponentsV2(t *testing.T) {
	got, err := decode([]byte(`{"id":"1","type":3,"token":"t","user":{"id":"2"},"data":{"custom_id":"daily"},
		"message":{"content":"board","flags":64,"referenced_message":` + componentsV2 + `}}`))
	want := interaction.Request{ID: 1, Token: "t", User: game.Person{ID: 2}, Kind: interaction.KindButton, ButtonID: "daily", OnPrivate: true, ShowsPictures: true}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(scheduleInServer))
	f.Add([]byte(`{"id":"1","type":3,"token":"t","user":{"id":"2"},"message":{"flags":64},"data":{"custom_id":"daily"}}`))
	f.Add([]byte(`null`))
	f.Add([]byte(`{"id":"1","type":2,"token":"t","user":{"id":"2"},"data":{"options":[null],"target_id":"3","resolved":{"messages":{"3":{"embeds":[{"fields":[null]}]}}}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if req, err := decode(data); err == nil && (req.ID == 0 || req.User.ID == 0) {
			t.Errorf("accepted %+v", req)
		}
	})
}
