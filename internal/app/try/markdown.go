package try

import (
	"html"
	"html/template"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	markup "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdown knows only the marks that the bot writes. It has no parser for HTML, which therefore stays text.
var markdown = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(goldmark.WithRendererOptions(markup.WithHardWraps()), goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewFencedCodeBlockParser(), 1), util.Prioritized(parser.NewParagraphParser(), 2)),
		parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 1), util.Prioritized(pairParser{}, 2), util.Prioritized(tagParser{}, 3)),
	)))
})

func toHTML(source string) template.HTML {
	var out strings.Builder
	_ = markdown().Convert([]byte(source), &out) // Writing to memory cannot fail.
	return template.HTML(out.String())
}

// A pairParser reads **bold** and ||spoilers||. Unlike in CommonMark, they work next to any character.
type pairParser struct{ mark byte }

func (pairParser) Trigger() []byte { return []byte("*|") }

func (pairParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, segment := block.PeekLine()
	if len(line) < 2 || line[1] != line[0] {
		return nil
	}
	delimiter := parser.NewDelimiter(true, true, 2, line[0], pairParser{line[0]})
	delimiter.Segment = segment.WithStop(segment.Start + 2)
	block.Advance(2)
	pc.PushDelimiter(delimiter)
	return delimiter
}

func (p pairParser) IsDelimiter(b byte) bool { return b == p.mark }

func (pairParser) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (p pairParser) OnMatch(int) ast.Node {
	if p.mark == '*' {
		return ast.NewEmphasis(2)
	}
	spoiler := ast.NewEmphasis(1)
	spoiler.SetAttributeString("class", "spoiler")
	spoiler.SetAttributeString("tabindex", "0") // The keyboard can reach it, to reveal it.
	return spoiler
}

// A tagParser reads the marks in angle brackets: emojis, times and commands.
type tagParser struct{}

// tags holds the HTML for each mark. No pattern admits a character that would need escaping.
var tags = []struct {
	pattern *regexp.Regexp
	html    func(parts []string) string
}{
	{regexp.MustCompile(`^<:(\w+):\d+>`), func(m []string) string {
		return `<img class="emoji" src="/emojis/` + m[1] + `" alt="` + altText(m[1]) + `">`
	}},
	{regexp.MustCompile(`^<t:(\d+):(\w)>`), func(m []string) string { return `<time data-at="` + m[1] + `" data-style="` + m[2] + `"></time>` }},
	{regexp.MustCompile(`^<(/[\w -]+):\d+>`), func(m []string) string {
		return `<button class="mention" data-begin="` + m[1] + ` ">` + m[1] + `</button>`
	}},
}

func (tagParser) Trigger() []byte { return []byte("<&") }

func (tagParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	length, raw := 1, html.EscapeString(string(line[:1])) // This also keeps a typed "&amp;" from being read as an entity.
	for _, tag := range tags {
		if m := tag.pattern.FindStringSubmatch(string(line)); m != nil {
			length, raw = len(m[0]), tag.html(m)
		}
	}
	block.Advance(length)
	node := ast.NewString([]byte(raw))
	node.SetCode(true)
	return node
}
