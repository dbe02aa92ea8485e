package console

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clocksbot/internal/interaction"
	"clocksbot/render"
)

var (
	commandLine = regexp.MustCompile(`^/?(\S*)\s*(\S*)\s*(.*)$`)
	optionName  = regexp.MustCompile(`(?i)(?:^|\s)([a-z]{2,}):`)
)

func (c *Console) menuCommand() string {
	return c.Commands[slices.IndexFunc(c.Commands, func(cmd interaction.Command) bool { return cmd.Menu })].Name
}

// parseCommand reads "/clocks solve board:9 9 12 …", or says what is wrong with it.
func (c *Console) parseCommand(line string) (interaction.Request, bool) {
	m := commandLine.FindStringSubmatch(line)
	name := strings.ToLower(strings.TrimSpace(m[1] + " " + m[2]))
	at := slices.IndexFunc(c.Commands, func(cmd interaction.Command) bool { return cmd.Name == name })
	if at < 0 {
		c.say("console.no_command", render.Vars{"Text": "/" + name, "Nearest": "/" + c.nearest(name)})
		return interaction.Request{}, false
	}
	cmd := c.Commands[at]
	options, stray := parseOptions(cmd.Options, m[3])
	if stray != "" {
		c.say("console.bad_option", render.Vars{"Text": stray, "Usage": usage(cmd)})
	}
	return interaction.Request{Command: cmd.Name, Options: options}, stray == ""
}

// parseOptions lets each value run to the next option's name, and gives text
// before any name to the first option. stray is the text that fits nowhere.
func parseOptions(options []interaction.Option, text string) (values map[string]interaction.Value, stray string) {
	values = map[string]interaction.Value{}
	end := len(text)
	set := func(option interaction.Option, raw string) bool {
		value, ok := parseValue(option, strings.TrimSpace(raw))
		values[option.Name] = value
		return ok
	}
	for _, match := range slices.Backward(optionName.FindAllStringSubmatchIndex(text, -1)) {
		at := slices.IndexFunc(options, func(o interaction.Option) bool { return strings.EqualFold(o.Name, text[match[2]:match[3]]) })
		if at < 0 && match[0] > 0 {
			continue // It is part of a value.
		}
		if at < 0 || !set(options[at], text[match[1]:end]) {
			return nil, text[match[2]:end]
		}
		end = match[0]
	}
	if lead := text[:end]; lead != "" {
		if len(options) == 0 {
			return nil, lead
		}
		if _, taken := values[options[0].Name]; taken || !set(options[0], lead) {
			return nil, lead
		}
	}
	return values, ""
}

func parseValue(option interaction.Option, text string) (interaction.Value, bool) {
	switch {
	case option.Type == interaction.BoolOption:
		flag, err := strconv.ParseBool(strings.NewReplacer("yes", "true", "no", "false").Replace(strings.ToLower(text)))
		return interaction.Value{Text: strconv.FormatBool(flag)}, err == nil
	case option.Type == interaction.UserOption:
		return interaction.Value{User: person(strings.TrimPrefix(text, "@"))}, text != ""
	case option.Type == interaction.ChannelOption:
		return interaction.Value{Channel: channel}, text != ""
	case option.Type == interaction.RoleOption:
		return interaction.Value{Role: role(text)}, text != ""
	case len(option.Choices) > 0:
		text = strings.ToLower(text)
		return interaction.Value{Text: text}, slices.ContainsFunc(option.Choices, func(c interaction.Choice) bool { return c.Value == text })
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
			values = append(values[:i], choice.Value)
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
func (c *Console) nearest(name string) string {
	if name == "clocks" {
		return "clocks help"
	}
	first, second, _ := strings.Cut(name, " ")
	distance := func(cmd interaction.Command) int {
		_, sub, _ := strings.Cut(cmd.Name, " ")
		return min(editDistance(name, cmd.Name), editDistance(first, sub), editDistance(second, sub))
	}
	slash := slices.DeleteFunc(slices.Clone(c.Commands), func(cmd interaction.Command) bool { return cmd.Menu })
	return slices.MinFunc(slash, func(a, b interaction.Command) int { return distance(a) - distance(b) }).Name
}

// editDistance is Levenshtein's, over bytes.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
