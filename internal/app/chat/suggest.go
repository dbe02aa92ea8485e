package chat

import (
	"context"
	"slices"
	"strings"

	"clocksbot/internal/interaction"
)

// A Suggestion is one way to go on with a line that is being typed.
type Suggestion struct {
	Line        string // the whole line, once it is taken
	Label       string
	Description string
}

// Suggest offers the commands that begin like the line. After a whole command it offers its options, or the values of the last one.
func (r *Room) Suggest(ctx context.Context, seat Seat, line string) (all []Suggestion) {
	begun := strings.ToLower(strings.TrimPrefix(line, "/"))
	for _, cmd := range r.Commands {
		_, sub, _ := strings.Cut(cmd.Name, " ")
		switch {
		case cmd.Menu || line == "":
		case strings.HasPrefix(begun, cmd.Name+" "):
			return r.suggestOptions(ctx, seat, cmd, line)
		case strings.HasPrefix(cmd.Name, begun), strings.HasPrefix(sub, begun) && line[0] == '/':
			all = append(all, Suggestion{"/" + cmd.Name + " ", "/" + cmd.Name, cmd.Description.In(seat.Locale)})
		}
	}
	return all
}

func (r *Room) suggestOptions(ctx context.Context, seat Seat, cmd interaction.Command, line string) (all []Suggestion) {
	text := commandLine.FindStringSubmatch(line)[3]
	marks, _ := findOptions(cmd.Options, text)
	if len(marks) > 0 && marks[len(marks)-1].value > 0 {
		last := marks[len(marks)-1]
		value := text[last.value:]
		for _, choice := range r.choices(ctx, seat, cmd, last.option, value) {
			label := choice.Value.(string)
			name := interaction.Text{English: choice.Name, Locales: choice.NameLocalizations}
			all = append(all, Suggestion{Line: strings.TrimSuffix(line, value) + label + " ", Label: label, Description: name.In(seat.Locale)})
		}
		if len(all) > 0 && !strings.HasSuffix(value, " ") {
			return all
		}
		all = nil
	}
	word := line[strings.LastIndexByte(line, ' ')+1:]
	for _, o := range cmd.Options {
		given := slices.ContainsFunc(marks, func(m optionMark) bool { return m.value > 0 && m.option.Name == o.Name })
		if !given && strings.HasPrefix(o.Name, strings.ToLower(word)) {
			description := interaction.Text{English: o.Description, Locales: o.DescriptionLocalizations}
			all = append(all, Suggestion{strings.TrimSuffix(line, word) + o.Name + ":", o.Name + ":", description.In(seat.Locale)})
		}
	}
	return all
}

// choices returns the values of an option that fit what has been typed for it.
func (r *Room) choices(ctx context.Context, seat Seat, cmd interaction.Command, o *interaction.Option, typed string) []*interaction.Choice {
	choices := slices.Clone(o.Choices)
	switch {
	case o.Autocomplete:
		r.acting.Lock()
		defer r.acting.Unlock()
		return r.Handle(ctx, r.from(seat, interaction.Request{
			Kind: interaction.KindAutocomplete, Command: cmd.Name, Focused: o.Name, Options: map[string]interaction.Value{o.Name: {Text: typed}},
		})).Choices
	case o.Type == interaction.BoolOption:
		choices = []*interaction.Choice{{Value: "true"}, {Value: "false"}}
	case o.Type == interaction.ChannelOption:
		choices = []*interaction.Choice{{Value: "#general"}}
	}
	return slices.DeleteFunc(choices, func(c *interaction.Choice) bool { return !strings.HasPrefix(c.Value.(string), strings.ToLower(typed)) })
}
