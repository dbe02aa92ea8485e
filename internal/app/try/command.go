package try

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"clocksbot/internal/interaction"
	"clocksbot/render"
)

var (
	commandLine = regexp.MustCompile(`(?s)^/?(\S*)\s*(\S*)\s*(.*)$`)
	optionName  = regexp.MustCompile(`(?i)(?:^|\s)-{0,2}([a-z]{2,}) ?[:=]`)
	lastWord    = regexp.MustCompile(`(?s)^(|.*?\s)-{0,2}([a-z]+)(?: +(true|false|yes|no))?$`)
)

func (r *Room) menuCommand() string {
	return r.commands[slices.IndexFunc(r.commands, func(cmd interaction.Command) bool { return cmd.Menu })].Name
}

// parseCommand reads "/clocks solve board:9 9 12 …", or says what is wrong with it.
func (r *Room) parseCommand(seat Seat, line string) (interaction.Request, bool) {
	m := commandLine.FindStringSubmatch(line)
	name := strings.ToLower(strings.TrimSpace(m[1] + " " + m[2]))
	at := slices.IndexFunc(r.commands, func(cmd interaction.Command) bool { return cmd.Name == name })
	if begun := r.begunBy(line); at < 0 && len(begun) == 1 {
		return r.parseCommand(seat, "/"+begun[0].Name)
	}
	if at < 0 {
		r.Say(seat, "console.no_command", render.Vars{"Text": "/" + shortened(name), "Nearest": "/" + r.nearest(shortened(name))})
		return interaction.Request{}, false
	}
	cmd := r.commands[at]
	options, stray := r.parseOptions(cmd.Options, withFlagValue(cmd.Options, m[3]))
	if stray != "" {
		r.Say(seat, "console.bad_option", render.Vars{"Text": shortened(stray), "Usage": usage(cmd)})
	}
	return interaction.Request{Command: cmd.Name, Options: options}, stray == ""
}

// withFlagValue reads the name of a switch at the end of a line, such as "private" or "--private true", as that option.
func withFlagValue(options []*interaction.Option, text string) string {
	m := lastWord.FindStringSubmatch(text)
	isFlag := func(o *interaction.Option) bool { return o.Type == interaction.BoolOption && o.Name == m[2] }
	if m == nil || !slices.ContainsFunc(options, isFlag) {
		return text
	}
	return m[1] + m[2] + ":" + cmp.Or(m[3], "true")
}

// parseOptions lets each value run to the next option's name, and gives text
// before any name to the first option. stray is the text that fits nowhere.
func (r *Room) parseOptions(options []*interaction.Option, text string) (values map[string]interaction.Value, stray string) {
	values = map[string]interaction.Value{}
	marks, stray := r.findOptions(options, text)
	for i, mark := range marks {
		end := len(text)
		if i+1 < len(marks) {
			end = marks[i+1].start
		}
		value, ok := r.parseValue(mark.option, strings.TrimSpace(text[mark.value:end]))
		if values[mark.option.Name] = value; !ok {
			return nil, strings.TrimSpace(text[mark.start:end])
		}
	}
	return values, stray
}

// An optionMark says where an option's name and its value start in a line.
type optionMark struct {
	option       *interaction.Option
	start, value int
}

// findOptions finds the options' names in a line. Any other word with a colon is part of a value, as in
// "moves: Moves: 4 5", unless it starts the line, looks like a misspelt option, or is another command's option.
func (r *Room) findOptions(options []*interaction.Option, text string) (marks []optionMark, stray string) {
	isMarked := func(o *interaction.Option) bool {
		return slices.ContainsFunc(marks, func(m optionMark) bool { return m.option.Name == o.Name })
	}
	leadEnd := len(text)
	for _, match := range optionName.FindAllStringSubmatchIndex(text, -1) {
		name := text[match[2]:match[3]]
		at := slices.IndexFunc(options, func(o *interaction.Option) bool { return strings.EqualFold(o.Name, name) })
		resembles := func(o *interaction.Option) bool { return levenshtein.ComputeDistance(o.Name, name) <= len(o.Name)/3 }
		switch {
		case at >= 0 && !isMarked(options[at]):
			marks, leadEnd = append(marks, optionMark{options[at], match[0], match[1]}), min(leadEnd, match[0])
		case at < 0 && (match[0] == 0 || slices.ContainsFunc(options, resembles) || r.isAnOption(name)):
			return nil, text[match[2]:]
		}
	}
	switch lead := text[:leadEnd]; {
	case lead == "":
		return marks, ""
	case len(options) == 0 || isMarked(options[0]):
		return nil, lead
	}
	return slices.Insert(marks, 0, optionMark{option: options[0]}), ""
}

func (r *Room) isAnOption(name string) bool {
	return slices.ContainsFunc(r.commands, func(cmd interaction.Command) bool {
		return slices.ContainsFunc(cmd.Options, func(o *interaction.Option) bool { return o.Name == name })
	})
}

func (r *Room) parseValue(option *interaction.Option, text string) (interaction.Value, bool) {
	switch {
	case option.Type == interaction.BoolOption:
		flag, err := strconv.ParseBool(strings.NewReplacer("yes", "true", "no", "false").Replace(strings.ToLower(text)))
		return interaction.Value{Text: strconv.FormatBool(flag)}, err == nil
	case option.Type == interaction.UserOption:
		return interaction.Value{User: playerNamed(strings.TrimPrefix(text, "@"))}, text != ""
	case option.Type == interaction.ChannelOption:
		r.remember(fmt.Sprintf("<#%d>", serverChannel), text)
		return interaction.Value{Channel: serverChannel}, text != ""
	case option.Type == interaction.RoleOption:
		r.remember(fmt.Sprintf("<@&%d>", roleNamed(text)), text)
		return interaction.Value{Role: roleNamed(text)}, text != ""
	case len(option.Choices) > 0:
		text = strings.ToLower(text)
		return interaction.Value{Text: text}, slices.ContainsFunc(option.Choices, func(c *interaction.Choice) bool { return c.Value == text })
	}
	return interaction.Value{Text: text}, true
}

func usage(cmd interaction.Command) string {
	parts := []string{"/" + cmd.Name}
	for _, option := range cmd.Options {
		values := []string{"…"}
		if option.Type == interaction.BoolOption {
			values = []string{"true", "false"}
		}
		for i, choice := range option.Choices {
			values = append(values[:i], choice.Value.(string))
		}
		part := option.Name + ":" + strings.Join(values, "|")
		if !option.Required {
			part = "[" + part + "]"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

// nearest returns the command that name most looks like, with or without its group.
func (r *Room) nearest(name string) string {
	if name == "clocks" {
		return "clocks help"
	}
	first, second, _ := strings.Cut(name, " ")
	distance := func(cmd interaction.Command) int {
		_, sub, _ := strings.Cut(cmd.Name, " ")
		edits := levenshtein.ComputeDistance
		return min(edits(name, cmd.Name), edits(first, sub), edits(second, sub))
	}
	slash := slices.DeleteFunc(slices.Clone(r.commands), func(cmd interaction.Command) bool { return cmd.Menu })
	return slices.MinFunc(slash, func(a, b interaction.Command) int { return distance(a) - distance(b) }).Name
}

// A Suggestion is one way to go on with a line that is being typed.
type Suggestion struct {
	Line        string // the whole line, once it is taken
	Label       string
	Description string
}

// Suggest offers the commands that begin like the line. After a whole command it offers its options, or the values of the last one.
func (r *Room) Suggest(ctx context.Context, seat Seat, line string) (all []Suggestion) {
	for _, cmd := range r.commands {
		if strings.HasPrefix(strings.ToLower(strings.TrimPrefix(line, "/")), cmd.Name+" ") {
			return r.suggestOptions(ctx, seat, cmd, line)
		}
	}
	for _, cmd := range r.begunBy(line) {
		all = append(all, Suggestion{"/" + cmd.Name + " ", "/" + cmd.Name, cmd.Description.In(seat.Locale)})
	}
	return all
}

// begunBy returns the slash commands whose names begin with the line. After a slash, it may leave out their group.
func (r *Room) begunBy(line string) []interaction.Command {
	begun, hasSlash := strings.CutPrefix(strings.ToLower(line), "/")
	return slices.DeleteFunc(slices.Clone(r.commands), func(cmd interaction.Command) bool {
		_, sub, _ := strings.Cut(cmd.Name, " ")
		matches := strings.HasPrefix(cmd.Name, begun) || hasSlash && strings.HasPrefix(sub, begun)
		return cmd.Menu || line == "" || !matches
	})
}

func (r *Room) suggestOptions(ctx context.Context, seat Seat, cmd interaction.Command, line string) (all []Suggestion) {
	text := commandLine.FindStringSubmatch(line)[3]
	marks, _ := r.findOptions(cmd.Options, text)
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
		return r.bot.Handle(ctx, r.from(seat, interaction.Request{
			Kind: interaction.KindAutocomplete, Command: cmd.Name, Focused: o.Name, Options: map[string]interaction.Value{o.Name: {Text: typed}},
		})).Choices
	case o.Type == interaction.BoolOption:
		choices = []*interaction.Choice{{Value: "true"}, {Value: "false"}}
	case o.Type == interaction.ChannelOption:
		choices = []*interaction.Choice{{Value: "#general"}}
	}
	return slices.DeleteFunc(choices, func(c *interaction.Choice) bool { return !strings.HasPrefix(c.Value.(string), strings.ToLower(typed)) })
}
