package render

import "clocksbot/internal/interaction"

// A helpPage has a text, or lists some of the commands.
type helpPage struct {
	title string
	text  func(*Printer) string
	lists func(interaction.Command) bool
}

// helpPages are numbered from 1 in buttons, so a new one goes last.
var helpPages = []helpPage{
	{title: "help.title", text: func(p *Printer) string {
		return lines(p.howKeysTurn(), p.Text("help.rules", nil), p.Text("help.keys", nil), p.keysChart(), p.Text("help.start", nil))
	}},
	{title: "help.scoring_title", text: func(p *Printer) string { return p.Text("help.scoring", nil) }},
	{title: "help.games", lists: func(c interaction.Command) bool { return c.Game }},
	{title: "help.tools", lists: func(c interaction.Command) bool { return !c.Game && !c.Admin }},
	{title: "help.admin", lists: func(c interaction.Command) bool { return c.Admin }},
	{title: "help.variants_title", text: func(p *Printer) string { return p.Text("help.variants", nil) }},
	{title: "help.together_title", text: func(p *Printer) string { return p.Text("help.together", nil) }},
}

// Help shows a page of help, from 1, with the commands as described in a locale. Out of range means the nearest.
func (p *Printer) Help(number int, commands []interaction.Command, locale string) interaction.Message {
	number = min(max(number, 1), len(helpPages))
	page := helpPages[number-1]
	var text []string
	if page.text != nil {
		text = append(text, page.text(p))
	}
	for _, c := range commands {
		switch {
		case page.lists == nil || !page.lists(c):
		case c.Menu:
			text = append(text, p.Text("help.menu", Vars{"Name": c.Description.In(locale)}))
		default:
			text = append(text, p.withMentions("`/"+c.Name+"`")+" "+c.Description.In(locale))
		}
	}
	m := p.card("", interaction.Embed{Title: p.Text(page.title, nil), Description: lines(text...), Color: blue}, p.dailyButton(), p.learnButton(), p.practiceButton())
	m.Select = &interaction.Select{CustomID: interaction.ButtonMenu, Placeholder: p.Text("help.more", nil)}
	for i, other := range helpPages {
		if i+1 != number {
			id := interaction.Click{Verb: interaction.VerbHelp, Page: i + 1}.ID()
			m.Select.Options = append(m.Select.Options, interaction.Item{Value: id, Label: p.Text(other.title, nil)})
		}
	}
	return private(m)
}

// WithContact ends a message with the operator's address, if there is one. The address is shown as code,
// so that Discord neither formats it nor makes a link or a mention of it. It must not hold a backtick.
func (p *Printer) WithContact(m interaction.Message, contact string) interaction.Message {
	if contact == "" {
		return m
	}
	line := p.Text("common.contact", Vars{"Contact": code(contact)})
	if len(m.Embeds) == 0 {
		m.Content = lines(m.Content, line)
	} else {
		m.Embeds[0].Description = lines(m.Embeds[0].Description, line)
	}
	return m
}
